package dev.devicedrive.server.cli;

import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.testcase.export.Exporter;
import dev.devicedrive.testcase.file.TestFiles;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints a saved test as code; a test that is refused prints nothing. */
@Command(name = "export", description = "Print a saved test as JUnit or WebdriverIO code.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Runnable {
  private final Workspace workspace;

  @Parameters(paramLabel = "TEST", description = "A test's name, or its file.")
  private String test;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "java|webdriverio",
      description = "The language and client.")
  private Exporter.Format format;

  @Mixin private final VariableOptions variables = new VariableOptions();

  @Spec private CommandSpec spec;

  ExportCommand(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    out.print(Exporter.export(new TestFiles(workspace).read(test), format, variables.values()));
    out.flush();
  }
}
