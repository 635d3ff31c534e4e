package dev.devicedrive.server.cli;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.liveview.LiveView;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Opens a live view for a session that a user's own script started. */
@Command(
    name = "live-view",
    description = "Open a device's live view. Exit 0 opened, 2 no browser, 64 usage.",
    exitCodeOnInvalidInput = LiveViewCommand.USAGE)
final class LiveViewCommand implements Callable<Integer> {
  static final int USAGE = 64;
  private static final int NO_BROWSER = 2;

  private final BaseServices base;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Option(names = "--url", required = true, paramLabel = "URL", description = "The liveViewUrl.")
  private String url = "";

  @Option(names = "--device-name", paramLabel = "NAME", description = "Decides the window's size.")
  private String deviceName = "";

  LiveViewCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() {
    try {
      LiveView.onThisMachine(base.settings()).open(url, deviceName, false);
      return 0;
    } catch (Failure failure) {
      spec.commandLine().getErr().println(failure.getMessage() + " " + failure.next());
      return failure.code() == ErrorCode.BAD_INPUT ? USAGE : NO_BROWSER;
    }
  }
}
