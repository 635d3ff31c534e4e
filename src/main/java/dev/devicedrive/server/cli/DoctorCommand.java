package dev.devicedrive.server.cli;

import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.server.doctor.Doctor;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the doctor's findings as they come. */
@Command(
    name = "doctor",
    description = "Check Java, credentials, providers and workspace. Exit 1 if one is broken.")
final class DoctorCommand implements Callable<Integer> {
  private final BaseServices base;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  DoctorCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();

    AtomicBoolean broken = new AtomicBoolean();
    try (FleetWiring wiring = new FleetWiring(base, new KobitonWiring(base))) {
      Runtime.getRuntime().addShutdownHook(new Thread(wiring::close));
      Doctor doctor = new Doctor(base.settings(), base.workspace(), wiring.fleet().get());
      doctor.examine(
          finding -> {
            out.println(base.redactor().apply(finding.line()));
            out.flush();
            broken.compareAndSet(false, finding.verdict() == CheckResult.Verdict.FAIL);
          });
    }
    return broken.get() ? 1 : 0;
  }
}
