package dev.devicedrive.server.cli;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.local.LocalProvider;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Does ahead of time what the first session on a local device would otherwise wait for. */
@Command(
    name = "local",
    mixinStandardHelpOptions = true,
    description = "Install the Appium that drives this machine's emulators, simulators and phones.")
final class SetupLocalCommand implements Callable<Integer> {
  private final BaseServices base;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  SetupLocalCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() {
    LocalProvider local = FleetWiring.local(base);
    Runtime.getRuntime().addShutdownHook(new Thread(local::close));
    try {
      local.install(line -> print(spec.commandLine().getOut(), line));
      return 0;
    } catch (Failure failure) {
      print(spec.commandLine().getErr(), failure.getMessage() + " " + failure.next());
      return 1;
    }
  }

  private void print(PrintWriter to, String line) {
    to.println(base.redactor().apply(line));
    to.flush();
  }
}
