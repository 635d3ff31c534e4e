package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ToolResult;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An agent that drives one server and reads its graph. */
record GraphClient(ServerClient server) {
  static final String GRAPH = "automobile:navigation/graph";

  ToolResult act(String... steps) {
    return server.call("act", "{'steps':[%s]}".formatted(String.join(",", steps)));
  }

  /** Taps each target in turn; {@code <} is the back step. */
  void tracker(String... targets) {
    act(Stream.of(targets)
            .map(
                target ->
                    target.equals("<")
                        ? "{'action':'back'}"
                        : "{'action':'tap','target':'%s'}".formatted(target))
            .toArray(String[]::new))
        .ok();
  }

  void type(String target, String text) {
    act("{'action':'type','target':'%s','text':'%s'}".formatted(target, text)).ok();
  }

  ToolResult goTo(String name) {
    return act("{'action':'goTo','text':'%s'}".formatted(name));
  }

  /** Sends the route of a {@code goTo} that stopped. */
  ToolResult follow(ToolResult stopped) {
    assertThat(stopped.error()).isEqualTo("UNSUPPORTED");
    return server.call("act", Map.of("steps", stopped.json().get("route"))).ok();
  }

  JsonNode graph() {
    return server.readJson(GRAPH);
  }

  String current() {
    return graph().path("currentScreen").asString("");
  }

  List<String> screens() {
    return graph().path("nodes").valueStream().map(n -> n.path("screenName").asString()).toList();
  }

  /** Each as {@code from > label or action > to}, with a star if it is left to the caller. */
  List<String> edges() {
    return graph()
        .path("edges")
        .valueStream()
        .map(
            edge ->
                "%s > %s > %s%s"
                    .formatted(
                        edge.path("from").asString(),
                        edge.at("/element/label").asString(edge.path("toolName").asString()),
                        edge.path("to").asString(),
                        edge.has("manual") ? " *" : ""))
        .toList();
  }

  void end() {
    server.call("control", "{'status':'done','reason':'test over'}");
  }

  Path folder() {
    return server.workspace().resolve(".kobiton/navigation");
  }

  List<File> files() {
    File[] files = folder().toFile().listFiles(file -> file.getName().contains(GraphFile.SUFFIX));
    return files == null ? List.of() : List.of(files);
  }

  void forget() {
    files().forEach(file -> assertThat(file.delete()).isTrue());
  }
}
