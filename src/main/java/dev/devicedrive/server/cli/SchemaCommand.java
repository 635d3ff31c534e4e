package dev.devicedrive.server.cli;

import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.testcase.file.TestFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * Writes the JSON Schema of test files, for a project whose tests were all written in an editor.
 */
@Command(name = "schema", description = "Write the JSON Schema of test files, and print its path.")
@SuppressWarnings("NullAway.Init")
final class SchemaCommand implements Runnable {
  private final Workspace workspace;

  @Spec private CommandSpec spec;

  SchemaCommand(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public void run() {
    spec.commandLine().getOut().println(new TestFiles(workspace).writeSchema());
  }
}
