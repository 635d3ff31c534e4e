package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TodoMvcFlow;
import dev.devicedrive.testing.Tokens;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** TodoMVC in real Chromium, through this server and through Playwright MCP in turns. */
final class Flow {
  private static final int ROUNDS = 5;

  private final String url;
  private final Samples ourSteps = new Samples();
  private final Samples peerSteps = new Samples();

  private Flow(String url) {
    this.url = url;
  }

  static List<Row> measure(Programs programs) throws IOException {
    try (StaticSite site = StaticSite.ofFolder(Backends.todoMvc());
        ServerProcess ours = programs.ours().env("DEVICE_DRIVE_PROVIDERS", "chrome").start();
        ServerProcess peer = programs.playwright().start()) {
      Flow flow = new Flow(site.url(TodoMvcFlow.VANILLA));
      List<ToolResult> ourReplies = List.of();
      List<ToolResult> peerReplies = List.of();
      for (int round = 0; round < ROUNDS; round++) {
        ourReplies = flow.ours(ours);
        peerReplies = flow.playwright(peer);
      }
      TodoMvcFlow batched = TodoMvcFlow.batched(ours, TodoMvcFlow.onChrome(flow.url));
      return List.of(
          budget(
              "a call a step", ourReplies, 7, 1100, " (Playwright MCP " + cost(peerReplies) + ")"),
          budget("batched", batched.replies(), 3, 700, ""),
          Row.ratio(
              "Time of that flow's steps, against Playwright MCP",
              flow.ourSteps.median(),
              flow.peerSteps.median(),
              0.8));
    }
  }

  private List<ToolResult> ours(ServerProcess server) {
    List<ToolResult> replies = new ArrayList<>();
    replies.add(server.call("startSession", TodoMvcFlow.onChrome(url)).ok());
    long began = System.nanoTime();
    for (String step : TodoMvcFlow.STEPS) {
      replies.add(server.call("act", "{'steps':[" + step + "]}").ok());
    }
    ourSteps.addSince(began);
    assertThat(replies.get(replies.size() - 1).list()).contains("link \"Active\" selected");
    replies.add(server.call("control", "{'status':'done','reason':'Two todos are left'}").ok());
    return replies;
  }

  /** It looks only where it needs refs, and once at the end, which is not timed. */
  private List<ToolResult> playwright(ServerProcess server) {
    List<ToolResult> replies = new ArrayList<>();
    replies.add(server.call("browser_navigate", Map.of("url", url)).ok());
    String field = ref(look(server, replies), "textbox \"What needs to be done");
    long began = System.nanoTime();
    for (String todo : List.of("Buy milk", "Walk dog", "Write report")) {
      Map<String, Object> typing = Map.of("target", field, "text", todo, "submit", true);
      replies.add(server.call("browser_type", typing).ok());
    }
    String page = look(server, replies);
    for (String control : List.of("checkbox(?=.*\\n.*Walk dog)", "link \"Active\"")) {
      replies.add(server.call("browser_click", Map.of("target", ref(page, control))).ok());
    }
    peerSteps.addSince(began);
    assertThat(look(server, replies)).contains("Buy milk").doesNotContain("Walk dog");
    replies.add(server.call("browser_close").ok());
    return replies;
  }

  private static String look(ServerProcess server, List<ToolResult> replies) {
    ToolResult snapshot = server.call("browser_snapshot").ok();
    replies.add(snapshot);
    return snapshot.text();
  }

  private static String ref(String snapshot, String line) {
    return Pattern.compile(line + ".*\\[ref=(\\w+)]")
        .matcher(snapshot)
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + line + " in " + snapshot))
        .group(1);
  }

  private static Row budget(
      String how, List<ToolResult> replies, int calls, int tokens, String peer) {
    return new Row(
        "TodoMVC, " + how,
        cost(replies) + peer,
        "%d calls, %s tokens at most".formatted(calls, Row.number(tokens)),
        replies.size() <= calls && tokens(replies) <= tokens);
  }

  private static String cost(List<ToolResult> replies) {
    return "%d calls, %s tokens".formatted(replies.size(), Row.number(tokens(replies)));
  }

  private static int tokens(List<ToolResult> replies) {
    return replies.stream().mapToInt(reply -> Tokens.of(reply.text())).sum();
  }
}
