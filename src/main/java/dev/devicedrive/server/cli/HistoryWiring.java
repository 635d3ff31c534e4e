package dev.devicedrive.server.cli;

import dev.devicedrive.insight.history.Lookup;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.HistoryTools;
import java.util.List;

/** The tools that read and stop sessions. */
record HistoryWiring(App.Parts parts) {
  List<Tool> tools() {
    return new HistoryTools(this::lookup, parts.sessions(), parts.fleet(), parts.base().redactor())
        .tools();
  }

  private Lookup lookup() {
    return new Lookup(
        parts.store(),
        parts.clouds(),
        id -> parts.sessions().ifMade().flatMap(open -> open.held(id)));
  }
}
