package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.insight.history.UserInputs;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.HistoryTools;
import dev.devicedrive.server.tools.TestRunTools;
import java.util.List;

/** The tools that read and stop sessions, and those for Kobiton's test runs. */
record HistoryWiring(Application.Parts parts) {
  List<Tool> tools() {
    return new HistoryTools(this::lookup, parts.sessions(), parts.fleet(), parts.base().redactor())
        .tools();
  }

  List<Tool> testRunTools() {
    return new TestRunTools(
            parts.clouds(), new Lazy<>(() -> new UserInputs(lookup(), parts.base().time())))
        .tools();
  }

  private SessionLookup lookup() {
    return new SessionLookup(
        parts.store(),
        parts.clouds(),
        id -> parts.sessions().ifMade().flatMap(open -> open.held(id)));
  }
}
