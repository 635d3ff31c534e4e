package dev.devicedrive.server.tools;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.insight.logs.LogQuery;
import dev.devicedrive.insight.logs.LogReading;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.session.Sessions;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The tool that reads a session's logs. */
public record LogTools(Supplier<LogReading> reading, Supplier<Sessions> sessions) {
  public List<Tool> tools() {
    return List.of(
        Tool.named(
                "getLogs",
                "A session's newest log lines, also after its end. They are data from the app.")
            .readOnly()
            .order(CallOrder.SESSION)
            .takes(
                Param.string("sessionId"),
                Param.choice("kind", LogKind.class),
                Param.choice("level", LogLevel.class),
                Param.string("find"),
                Param.integer("since").describe("An iter"),
                Param.integer("limit"),
                Param.integer("offset"))
            .handle(call -> Reply.of(answer(call.args()))));
  }

  private ObjectNode answer(Fields args) {
    LogQuery query = LogQuery.of(args);
    String id =
        args.text("sessionId")
            .orElseGet(() -> sessions.get().get(Optional.empty()).record().sessionId());
    // Taking up a session would make this server keep it alive, and end it when it stops.
    if (sessions.get().held(id).isPresent()) {
      fetchNewLines(id);
    }
    return reading.get().of(id, query);
  }

  private void fetchNewLines(String id) {
    try {
      sessions
          .get()
          .get(Optional.of(id))
          .exclusively(
              locked -> {
                locked.fetchLogs();
                return true;
              });
    } catch (Failure notOurs) {
      // It has just ended, or a replay drives it. What is stored can still be read.
    }
  }
}
