package dev.devicedrive.server.tools;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.insight.history.SessionArtifacts;
import dev.devicedrive.insight.history.SessionDetails;
import dev.devicedrive.insight.history.SessionList;
import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.insight.history.SessionQuery;
import dev.devicedrive.insight.history.SessionTerminator;
import dev.devicedrive.insight.triage.Triage;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import dev.devicedrive.session.Sessions;
import java.util.List;
import java.util.function.Supplier;

/** The tools that read, explain and stop sessions. */
public record HistoryTools(
    Supplier<SessionLookup> lookup,
    Supplier<Sessions> sessions,
    Supplier<Fleet> fleet,
    Redactor redactor) {
  private static final int DEFAULT_LIMIT = 10;

  public List<Tool> tools() {
    return List.of(
        Tool.named("listSessions", "Local and cloud sessions, newest first. START means running.")
            .readOnly()
            .order(CallOrder.LATER)
            .takes(
                Param.string("state").describe("open, ended, FAILED…"),
                Param.string("platform"),
                Param.string("keyword"),
                Param.integer("limit"),
                Param.integer("offset"))
            .handle(call -> Reply.of(SessionList.answer(lookup.get(), query(call.args())))),
        reading("getSession", "A session's record.")
            .handle(call -> Reply.of(new SessionDetails(lookup.get(), redactor).of(id(call)))),
        reading("getSessionArtifacts", "A session's video and log links, and local files.")
            .handle(call -> Reply.of(SessionArtifacts.answer(lookup.get(), id(call)))),
        reading("triageSession", "Why a session failed, with evidence. Also takes a startId.")
            .handle(call -> Reply.of(new Triage(lookup.get()).of(id(call)))),
        Tool.named(
                "terminateSession",
                "Force-stop a session; a Kobiton device then cools down ~5 min. Prefer control.")
            .destructive()
            .idempotent()
            .order(CallOrder.STOPPING)
            .takes(Param.string("sessionId").required())
            .handle(
                call ->
                    Reply.of(new SessionTerminator(lookup.get(), sessions, fleet).of(id(call)))));
  }

  private static Tool.Builder reading(String name, String description) {
    return Tool.named(name, description)
        .readOnly()
        .order(CallOrder.SESSION)
        .takes(Param.string("sessionId").required());
  }

  private static String id(ToolCall call) {
    return call.args().requiredText("sessionId");
  }

  private static SessionQuery query(Fields args) {
    return new SessionQuery(
        args.text("state").orElse(""),
        args.text("platform").orElse(""),
        args.text("keyword").orElse(""),
        args.integer("offset", 0, Integer.MAX_VALUE, 0),
        args.integer("limit", 1, Integer.MAX_VALUE, DEFAULT_LIMIT));
  }
}
