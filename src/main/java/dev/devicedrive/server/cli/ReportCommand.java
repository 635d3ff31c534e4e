package dev.devicedrive.server.cli;

import dev.devicedrive.insight.report.Reports;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a report again from what is stored, and prints its path. */
@Command(name = "report", description = "Write the report.html of a stored session or run.")
@SuppressWarnings("NullAway.Init")
final class ReportCommand implements Runnable {
  private final Supplier<Reports> reports;

  @Parameters(paramLabel = "SESSION", description = "A session's or a run's id, or its folder.")
  private String session;

  @Spec private CommandSpec spec;

  ReportCommand(Supplier<Reports> reports) {
    this.reports = reports;
  }

  @Override
  public void run() {
    String id =
        session.replaceFirst("^(.*[/\\\\])?(sessions|runs)[/\\\\]([^/\\\\]+)[/\\\\]?$", "$3");
    spec.commandLine().getOut().println(reports.get().write(id));
  }
}
