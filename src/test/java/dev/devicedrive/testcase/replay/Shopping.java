package dev.devicedrive.testcase.replay;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Recording in the sandbox's shop, and writing tests without a recording. */
final class Shopping {
  static final String PASSWORD = "marker-s3cret-41";
  static final String GUEST = "{'action':'tap','target':'Browse as guest'}";
  static final String DONE = "{'status':'done','reason':'Seen'}";

  private Shopping() {}

  /** Signs in and buys as an agent does, by refs, with one miss and no final expect. */
  static String recordPurchase(ServerClient server, String start) {
    ToolResult first = server.call("startSession", start).ok();
    act(
        server,
        "{'action':'type','ref':'%s','text':'ada@example.com'}".formatted(ref(first, "textfield")),
        "{'action':'type','ref':'%s','text':'%s'}".formatted(ref(first, "password"), PASSWORD));
    server.call("act", "{'steps':{'action':'tap','target':'Nothing like this'}}").error();
    ToolResult products = act(server, tap(ref(first, "button \"Sign in\"")));
    act(server, tap(ref(products, "button \"Add\"")));
    ToolResult cart = act(server, tap(ref(products, "button \"Cart\"")));
    act(server, tap(ref(cart, "button \"Checkout\"")));
    server.call("control", DONE).ok();
    return first.field("sessionId");
  }

  static ToolResult act(ServerClient server, String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}").ok();
  }

  /** The ref of the first line that starts so. */
  static String ref(ToolResult reply, String line) {
    return Pattern.compile("\\[(e\\d+)] " + Pattern.quote(line))
        .matcher(reply.list())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(line + " is not in " + reply))
        .group(1);
  }

  static String tap(String ref) {
    return "{'action':'tap','ref':'%s'}".formatted(ref);
  }

  static Path file(Path workspace, String name) {
    return workspace.resolve(".kobiton/tests/" + name + ".json");
  }

  /** A test for the Android phone, with its first step on line 2. */
  static void write(Path workspace, String name, String... steps) {
    String text =
        "{'start':{'udid':'sandbox-android'},'steps':[\n" + String.join(",\n", steps) + "]}";
    try {
      Files.createDirectories(file(workspace, name).getParent());
      Files.writeString(file(workspace, name), text.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the sandbox saw tapped in one session, each with its row where it has one. */
  static List<String> taps(Sandbox sandbox, String sessionId) {
    return sandbox.log().actions().stream()
        .filter(action -> action.sessionId().equals(sessionId) && action.kind().equals("tap"))
        .map(action -> (action.target() + " " + action.row()).strip())
        .toList();
  }
}
