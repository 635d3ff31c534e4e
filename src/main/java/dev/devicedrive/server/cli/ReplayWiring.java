package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.TestTools;
import dev.devicedrive.testcase.file.SecretValues;
import dev.devicedrive.testcase.file.TestFiles;
import dev.devicedrive.testcase.replay.SharedSteps;
import dev.devicedrive.testcase.replay.TestRunner;
import dev.devicedrive.testcase.save.TestSaver;
import java.util.List;

/** Saving and running tests. */
record ReplayWiring(Application.Parts parts) {
  List<Tool> tools() {
    return new TestTools(new Lazy<>(this::saver), this::runner).all();
  }

  /** Picocli commands. */
  static List<Object> commands(Application app) {
    return List.of(
        new RunCommand(app),
        new SchemaCommand(app.parts().base().workspace()),
        new CleanCommand(app.parts().base()));
  }

  TestRunner runner() {
    BaseServices base = parts.base();
    return new TestRunner(
        new TestRunner.Parts(
            base.settings(),
            base.time(),
            base.redactor(),
            base.workspace(),
            parts.fleet(),
            parts.sessions(),
            new ReportWiring(parts)::writeReport));
  }

  SharedSteps sharedSteps() {
    BaseServices base = parts.base();
    return new SharedSteps(
        new TestFiles(base.workspace()), new SecretValues(base.settings().secrets()), base.time());
  }

  private TestSaver saver() {
    return new TestSaver(
        parts.base().workspace(),
        parts.store(),
        parts.clouds(),
        parts.base().settings().secrets().keySet());
  }
}
