package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.TestTools;
import dev.devicedrive.testcase.replay.Runner;
import dev.devicedrive.testcase.save.Saver;
import java.util.List;

/** Saving and running tests. */
record ReplayWiring(App.Parts parts) {
  List<Tool> tools() {
    return new TestTools(new Lazy<>(this::saver), this::runner).all();
  }

  /** Picocli commands. */
  static List<Object> commands(App app) {
    return List.of(new RunCommand(app));
  }

  Runner runner() {
    Base base = parts.base();
    return new Runner(
        new Runner.Parts(
            base.settings(),
            base.time(),
            base.redactor(),
            base.workspace(),
            parts.fleet(),
            parts.sessions(),
            new ReportWiring(parts)::writeReport));
  }

  private Saver saver() {
    return new Saver(parts.base().workspace(), parts.store(), parts.clouds());
  }
}
