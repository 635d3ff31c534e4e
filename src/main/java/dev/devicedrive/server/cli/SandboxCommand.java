package dev.devicedrive.server.cli;

import dev.devicedrive.core.Failure;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves the sandbox until the process is stopped. */
@Command(
    name = "sandbox",
    description = "Serve the simulated Kobiton on loopback, for other clients.")
final class SandboxCommand implements Callable<Integer> {
  private final BaseServices base;

  @Option(names = "--port", paramLabel = "N", description = "Default: any free port.")
  private int port;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  SandboxCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (port < 0 || port > 65_535) {
      throw Failure.badInput(
          "There is no port " + port + ".", "Give one from 1 to 65535, or leave --port out.");
    }
    try (Sandbox sandbox =
        Sandbox.start(SandboxOptions.from(base.settings()).withPort(port), base.time())) {
      PrintWriter out = spec.commandLine().getOut();
      out.printf("Sandbox listening on %s%n", sandbox.baseUrl());
      out.printf(
          "Appium clients: %s/wd/hub, with appium:udid sandbox-android or sandbox-ios%n",
          sandbox.baseUrl());
      out.printf(
          "As Kobiton: KOBITON_PORTAL=%s with any user and key. Stop with Ctrl-C.%n",
          sandbox.baseUrl());
      new CountDownLatch(1).await();
      return 0;
    }
  }
}
