package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.insight.history.UserInputs;
import dev.devicedrive.insight.logs.EndedSessionSecrets;
import dev.devicedrive.insight.logs.LogReading;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.HistoryTools;
import dev.devicedrive.server.tools.LogTools;
import dev.devicedrive.server.tools.TestRunTools;
import java.util.List;
import java.util.stream.Stream;

/** The tools that read and stop sessions, and those for Kobiton's test runs. */
record HistoryWiring(Application.Parts parts, EndedSessionSecrets ended) {
  List<Tool> tools() {
    return Stream.concat(
            new HistoryTools(this::lookup, parts.sessions(), parts.fleet(), parts.base().redactor())
                .tools().stream(),
            new LogTools(this::logs, parts.sessions()).tools().stream())
        .toList();
  }

  private LogReading logs() {
    return new LogReading(
        lookup(), ended, parts.base().redactor(), parts.base().settings().secrets().values());
  }

  List<Tool> testRunTools() {
    return new TestRunTools(
            parts.clouds(),
            new Lazy<>(() -> new UserInputs(lookup(), parts.base().time())),
            parts.base().redactor())
        .tools();
  }

  private SessionLookup lookup() {
    return new SessionLookup(
        parts.store(),
        parts.clouds(),
        id -> parts.sessions().ifMade().flatMap(open -> open.held(id)));
  }
}
