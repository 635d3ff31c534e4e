package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * The TodoMVC job as an agent does it: add three todos, tick one, show the active ones, and end.
 *
 * @param replies every reply, from {@code startSession} to {@code control}
 */
public record TodoMvcFlow(List<ToolResult> replies) {
  public static final String VANILLA = "/examples/vanillajs/";
  public static final String REACT = "/examples/react/";

  /** The steps, in the single-quoted JSON that {@link ServerProcess#call} takes. */
  public static final List<String> STEPS =
      List.of(
          add("Buy milk"),
          add("Walk dog"),
          add("Write report"),
          "{'action':'tap','role':'checkbox','near':'Walk dog'}",
          "{'action':'tap','target':'Active'}");

  /** The arguments of {@code startSession} for local Chrome. */
  public static ObjectNode onChrome(String url) {
    return Json.object().put("udid", "chrome-phone").put("url", url);
  }

  /** Runs the job with one call a step. */
  public static TodoMvcFlow stepByStep(ServerProcess server, ObjectNode start) {
    return run(server, start, STEPS);
  }

  /** Runs the job with all steps in one call. */
  public static TodoMvcFlow batched(ServerProcess server, ObjectNode start) {
    return run(server, start, List.of(String.join(",", STEPS)));
  }

  /** The reply to the last {@code act}. */
  public ToolResult lastStep() {
    return replies.get(replies.size() - 2);
  }

  /** The o200k tokens of the text of all replies. */
  public int tokens() {
    return replies.stream().mapToInt(reply -> Tokens.of(reply.text())).sum();
  }

  private static TodoMvcFlow run(ServerProcess server, ObjectNode start, List<String> calls) {
    List<ToolResult> replies = new ArrayList<>();
    replies.add(server.call("startSession", start).ok());
    calls.forEach(steps -> replies.add(server.call("act", "{'steps':[" + steps + "]}").ok()));
    replies.add(server.call("control", "{'status':'done','reason':'Two todos are left'}").ok());
    return new TodoMvcFlow(List.copyOf(replies));
  }

  private static String add(String todo) {
    return "{'action':'type','target':'What needs to be done?','text':'%s','submit':true}"
        .formatted(todo);
  }
}
