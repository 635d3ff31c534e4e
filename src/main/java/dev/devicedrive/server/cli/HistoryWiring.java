package dev.devicedrive.server.cli;

import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.HistoryTools;
import java.util.List;

/** The tools that read and stop sessions. */
record HistoryWiring(Application.Parts parts) {
  List<Tool> tools() {
    return new HistoryTools(this::lookup, parts.sessions(), parts.fleet(), parts.base().redactor())
        .tools();
  }

  private SessionLookup lookup() {
    return new SessionLookup(
        parts.store(),
        parts.clouds(),
        id -> parts.sessions().ifMade().flatMap(open -> open.held(id)));
  }
}
