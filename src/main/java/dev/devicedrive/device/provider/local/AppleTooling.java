package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Folders;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DirectAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** iOS simulators and iPhones, through Xcode's {@code xcrun}. */
final class AppleTooling implements DeviceTooling {
  static final String XCODE_FIX =
      "Open Xcode once to finish its setup, and check `xcode-select -p`.";
  private static final Duration POLL = Duration.ofMillis(300);

  /** The app that shows simulators' windows. It is Device Hub in newer versions of Xcode. */
  private static final Pattern WINDOW_APP =
      Pattern.compile("/(Simulator|Device ?Hub)\\.app/Contents/MacOS/");

  private final ProgramRunner programs;
  private final Time time;

  AppleTooling(ProgramRunner programs, Time time) {
    this.programs = programs;
    this.time = time;
  }

  static boolean showsSimulatorWindows() {
    return process(line -> WINDOW_APP.matcher(line).find()).isPresent();
  }

  @Override
  public AppiumDriverPin driver() {
    return AppiumDriverPin.IOS;
  }

  @Override
  public boolean isFound() {
    return programs.settings().program("xcrun").isPresent();
  }

  @Override
  public boolean isInstalled() {
    return hasDeveloperTools() && !lacks(listSimulators());
  }

  @Override
  public List<CheckResult> check() {
    return !isFound()
        ? List.of()
        : List.of(
            CheckResult.of(
                "xcode",
                () ->
                    isInstalled()
                        ? CheckResult.ok("xcode", "Simulators: %d.".formatted(simulators().size()))
                        : new CheckResult(
                            CheckResult.Verdict.OFF,
                            "xcode",
                            "Xcode is not installed or not selected.",
                            "For iOS, install it and run `sudo xcode-select -s /Applications/Xcode.app`.")));
  }

  @Override
  public List<Device> devices() {
    return hasDeveloperTools()
        ? Concurrently.devices(List.of(this::simulators, this::phones))
        : List.of();
  }

  /** Appium runs WebDriverAgent through xcodebuild, and a second Appium would kill that process. */
  @Override
  public boolean isDriven(String udid) {
    return process(
            line ->
                line.contains("xcodebuild")
                    && line.contains("WebDriverAgent")
                    && line.contains(udid))
        .isPresent();
  }

  @Override
  public PoweredOn powerOn(
      Device stopped, Path log, boolean detached, Consumer<PoweredOn> spawned) {
    String udid = stopped.udid();
    // A cancelled call still waits for this, so that it knows whether there is a simulator to shut
    // down.
    CompletableFuture.supplyAsync(
            () -> programs.run(BOOT_LIMIT, xcrun(), "simctl", "boot", udid),
            task -> Threads.named("boot").newThread(task).start())
        .exceptionally(
            fault -> new ProgramRunner.Output("simctl", 1, "", String.valueOf(fault.getMessage())))
        .join()
        .orFail(XCODE_FIX);
    return new PoweredOn(
        stopped.platformName(),
        udid,
        stopped.deviceName(),
        process(line -> line.contains("launchd_sim") && line.contains(udid))
            .map(ProcessId::of)
            .orElse(null));
  }

  /** bootstatus returns when the home screen is up, which is later than the list says Booted. */
  @Override
  public Device awaitBoot(Device stopped, PoweredOn device) {
    Deadline deadline = Deadline.after(time, BOOT_LIMIT);
    programs.run(BOOT_LIMIT, xcrun(), "simctl", "bootstatus", device.udid());
    while (simulators().stream()
        .noneMatch(it -> it.udid().equals(device.udid()) && it.state() == Device.State.AVAILABLE)) {
      if (deadline.passed()) {
        throw new Failure(
            ErrorCode.TIMEOUT,
            "The simulator %s did not boot.".formatted(Json.quote(device.name())),
            XCODE_FIX);
      }
      deadline.pause(POLL);
    }
    return LocalDevices.inState(stopped, Device.State.AVAILABLE);
  }

  @Override
  public void shutDown(PoweredOn device) {
    programs.run(COMMAND_LIMIT, xcrun(), "simctl", "shutdown", device.udid());
  }

  @Override
  public Optional<DirectAccess> directAccess(Device device) {
    return !device.virtual()
        ? Optional.empty()
        : Optional.of(
            (command, arguments) ->
                programs
                    .run(
                        COMMAND_LIMIT,
                        xcrun(),
                        Stream.concat(
                                Stream.of("simctl", command, device.udid()), arguments.stream())
                            .toArray(String[]::new))
                    .orFail("Correct what it names."));
  }

  /**
   * Every Mac has xcrun. Without the developer tools, running it opens a dialog that offers them.
   */
  private boolean hasDeveloperTools() {
    return isFound()
        && programs
            .settings()
            .program("xcode-select")
            .map(select -> programs.ask(select, "-p").exitCode() == 0)
            .orElse(true);
  }

  private ProgramRunner.Output listSimulators() {
    return programs.ask(xcrun(), "simctl", "list", "-j", "devices");
  }

  private List<Device> simulators() {
    ProgramRunner.Output output = listSimulators();
    return lacks(output) ? List.of() : XcrunOutput.simulators(output.orFail(XCODE_FIX));
  }

  private List<Device> phones() {
    try {
      Path folder = Files.createTempDirectory("dd-devicectl");
      try {
        Path file = folder.resolve("devices.json");
        ProgramRunner.Output output =
            programs.ask(xcrun(), "devicectl", "list", "devices", "--json-output", file.toString());
        if (lacks(output)) {
          return List.of();
        }
        output.orFail(XCODE_FIX);
        return XcrunOutput.phones(ProgramRunner.read(file));
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      throw ProgramRunner.cannotRun("devicectl", e);
    }
  }

  /** The command line tools alone have no simctl, and Xcode before 15 has no devicectl. */
  private static boolean lacks(ProgramRunner.Output output) {
    return output.exitCode() != 0 && output.stderr().contains("unable to find utility");
  }

  private static Optional<ProcessHandle> process(Predicate<String> commandLine) {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().filter(commandLine).isPresent())
        .findFirst();
  }

  private Path xcrun() {
    return programs
        .settings()
        .program("xcrun")
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "xcrun is not on PATH.", "Install Xcode, then restart the server."));
  }
}
