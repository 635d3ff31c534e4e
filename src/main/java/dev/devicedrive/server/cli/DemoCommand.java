package dev.devicedrive.server.cli;

import dev.devicedrive.core.Settings;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.server.demo.Demo;
import dev.devicedrive.server.demo.DemoClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Starts a second process as the server, and plays the demo against it. */
@Command(
    name = "demo",
    description = "Reserve, upload, sign in and buy on the sandbox, turn by turn.")
final class DemoCommand implements Callable<Integer> {
  private final BaseServices base;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  DemoCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Path app = SampleApps.write(base.workspace().writable("shop.apk"), SampleApps.Build.ONE);
    Process server = server().start();
    try {
      new Demo(new DemoClient(server, out), out).play(app);
    } finally {
      server.getOutputStream().close();
      server.waitFor();
    }
    return 0;
  }

  /** The user's own providers and policies have no part in the demo. */
  private ProcessBuilder server() {
    ProcessBuilder server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve")
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    Map<String, String> environment = server.environment();
    environment
        .keySet()
        .removeIf(name -> name.matches("KOBITON_.*|DEVICE_DRIVE_(?!SANDBOX_).*|MAX_ITERS"));
    environment.put("DEVICE_DRIVE_PROVIDERS", "sandbox");
    environment.put("DEVICE_DRIVE_WORKSPACE", base.workspace().root().toString());
    environment.put(Settings.SECRET_PREFIX + Demo.SECRET, UUID.randomUUID().toString());
    return server;
  }
}
