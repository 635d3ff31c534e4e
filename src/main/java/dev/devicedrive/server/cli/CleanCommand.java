package dev.devicedrive.server.cli;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.StoreCleaner;
import java.io.PrintWriter;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Removes old sessions and runs, and says how many. */
@Command(
    name = "clean",
    description = "Remove old ended sessions and runs. Tests are never removed.")
@SuppressWarnings("NullAway.Init")
final class CleanCommand implements Runnable {
  private final BaseServices base;

  @Option(
      names = "--older-than",
      required = true,
      paramLabel = "DAYS",
      description = "Remove what ended more than this many days ago; 0 for all that has ended.")
  private int days;

  @Spec private CommandSpec spec;

  CleanCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public void run() {
    if (days < 0) {
      throw Failure.badInput(
          "--older-than is %d.".formatted(days), "Give a number of days, 0 or more.");
    }
    StoreCleaner.Cleaned cleaned =
        new StoreCleaner(
                new SessionStore(base.workspace(), base.redactor()),
                new RunStore(base.workspace()),
                base.time().now())
            .removeOlderThan(Duration.ofDays(days));

    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Removed %s and %s from %s%n",
        counted(cleaned.sessions(), "session"),
        counted(cleaned.runs(), "run"),
        base.workspace().stored(""));
    cleaned.kept().forEach(why -> out.println("Kept: " + why));
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
