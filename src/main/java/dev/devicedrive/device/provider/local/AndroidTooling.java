package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.device.provider.PartialInventory;
import dev.devicedrive.device.provider.ShellWords;
import dev.devicedrive.device.provider.local.AdbOutput.Row;
import dev.devicedrive.device.webdriver.Hub;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Android phones and emulators, through {@code adb} and {@code emulator}. */
final class AndroidTooling implements DeviceTooling {
  static final String ADB_FIX =
      "Run `adb kill-server` and try again, or update the SDK's platform-tools.";
  private static final String EMULATOR_FIX =
      "Start it once from Android Studio's Device Manager, which explains what it lacks.";
  private static final Pattern LOOPBACK_SERIAL =
      Pattern.compile("(?:localhost|127\\.0\\.0\\.1):(\\d{1,5})");
  private static final Duration POLL = Duration.ofMillis(300);
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(3);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(20);

  private final ProgramRunner programs;
  private final Settings settings;
  private final Supplier<Http> http;
  private final Time time;

  AndroidTooling(ProgramRunner programs, Supplier<Http> http, Time time) {
    this.programs = programs;
    this.settings = programs.settings();
    this.http = http;
    this.time = time;
  }

  @Override
  public AppiumDriverPin driver() {
    return AppiumDriverPin.ANDROID;
  }

  @Override
  public boolean isFound() {
    return AndroidSdk.find(settings).isPresent();
  }

  @Override
  public List<CheckResult> check() {
    if (!isFound()) {
      return List.of(
          new CheckResult(
              CheckResult.Verdict.OFF,
              "adb",
              "No Android SDK was found.",
              "For Android, install Android Studio or set ANDROID_HOME."));
    }
    AndroidSdk sdk = sdk();
    return List.of(
        CheckResult.of(
            "adb",
            () ->
                CheckResult.ok(
                    "adb", "%s sees %d attached or running.".formatted(sdk.adb(), rows().size()))),
        sdk.emulator().isEmpty()
            ? new CheckResult(
                CheckResult.Verdict.OFF,
                "emulator",
                "The SDK has no emulator.",
                "To boot one, run `sdkmanager emulator`.")
            : CheckResult.of(
                "emulator",
                () ->
                    CheckResult.ok(
                        "emulator", "Virtual devices: %d.".formatted(stoppedOrRunning().size()))),
        sdk.hasBuildTools()
            ? CheckResult.ok("build-tools", "In %s.".formatted(sdk.root()))
            : new CheckResult(
                CheckResult.Verdict.FAIL,
                "build-tools",
                "%s has none, and Appium needs them to install apps.".formatted(sdk.root()),
                "Run `sdkmanager \"build-tools;35.0.0\"`, or set ANDROID_HOME to a whole SDK."));
  }

  /** Without adb's list it is not known which emulators are stopped, so none is listed. */
  @Override
  public List<Device> devices() {
    List<Device> running = Concurrently.map(rows(), this::describe);
    try {
      Stream<Device> stopped =
          stoppedOrRunning().stream()
              .filter(avd -> running.stream().noneMatch(device -> device.avd().equals(avd)))
              .map(
                  avd ->
                      LocalDevices.android(
                          avd,
                          avd,
                          sdk().versionOf(avd),
                          Device.State.STOPPED,
                          true,
                          new Device.Attached(avd, "")));
      return Stream.concat(running.stream(), stopped).toList();
    } catch (Failure failure) {
      throw new PartialInventory(running, failure);
    }
  }

  /** The UiAutomator2 server lives only as long as its session, but its forwarded port may stay. */
  @Override
  public boolean isDriven(String udid) {
    return AdbOutput.driverPorts(
            answer("forward", "--list"),
            serial -> serial.equals(udid) || hardwareId(serial).equals(hardwareId(udid)))
        .stream()
        .anyMatch(this::answers);
  }

  /**
   * A phone on Wi-Fi may also be on USB, where adb calls it by its serial number. All emulators of
   * a version share a serial number, and one that is connected on loopback is known by its port.
   */
  @Override
  public String hardwareId(String udid) {
    String number =
        udid.contains(":") || udid.contains("._adb") ? property(udid, "ro.serialno") : "";
    if (!number.startsWith("EMULATOR")) {
      return number.isEmpty() ? udid : number;
    }
    Matcher loopback = LOOPBACK_SERIAL.matcher(udid);
    return loopback.matches() ? "emulator-" + (Integer.parseInt(loopback.group(1)) - 1) : udid;
  }

  @Override
  public PoweredOn powerOn(
      Device stopped, Path log, boolean detached, Consumer<PoweredOn> spawned) {
    String avd = stopped.avd();
    Process process = spawn(avd, log, detached);
    Deadline deadline = Deadline.after(time, BOOT_LIMIT);
    try {
      spawned.accept(
          new PoweredOn(stopped.platformName(), avd, avd, ProcessId.of(process.toHandle())));
      while (true) {
        Optional<Row> row = rowOf(avd);
        boolean alive = process.isAlive();
        if (!alive && process.exitValue() != 0) {
          throw notBooted(
              ErrorCode.DEVICE_UNAVAILABLE,
              avd,
              "It said " + ProgramRunner.quoteEnd(ProgramRunner.read(log)) + ".");
        }
        if (row.isPresent()) {
          // A wrapper script may have ended and left the emulator running.
          return new PoweredOn(
              stopped.platformName(),
              row.get().serial(),
              avd,
              alive ? ProcessId.of(process.toHandle()) : null);
        }
        if (deadline.passed()) {
          throw notBooted(ErrorCode.TIMEOUT, avd, "adb never saw it.");
        }
        deadline.pause(POLL);
      }
    } catch (RuntimeException | Error e) {
      ChildProcess.killTree(process.toHandle());
      throw e;
    }
  }

  @Override
  public Device awaitBoot(Device stopped, PoweredOn device) {
    Deadline deadline = Deadline.after(time, BOOT_LIMIT);
    while (!property(device.udid(), "sys.boot_completed").equals("1")) {
      if (device.hasEnded()) {
        throw notBooted(ErrorCode.DEVICE_UNAVAILABLE, device.name(), "It ended midway.");
      }
      if (deadline.passed()) {
        throw notBooted(
            ErrorCode.TIMEOUT,
            device.name(),
            "Android was not up after %d minutes.".formatted(BOOT_LIMIT.toMinutes()));
      }
      deadline.pause(POLL);
    }
    return describe(new Row(device.udid(), "device", ""));
  }

  /**
   * Asks first, so that the emulator saves its state. It is never killed outright, which can damage
   * its disk.
   */
  @Override
  public void shutDown(PoweredOn device) {
    ProcessId process = device.process();
    boolean asked =
        avdOf(new Row(device.udid(), "device", "")).equals(device.name())
            && programs.ask(sdk().adb(), "-s", device.udid(), "emu", "kill").exitCode() == 0;
    Deadline deadline = Deadline.after(time, asked ? EXIT_LIMIT : Duration.ZERO);
    while (process != null && !device.hasEnded()) {
      if (deadline.passed()) {
        process.find().ifPresent(ProcessHandle::destroy);
        return;
      }
      deadline.pause(POLL);
    }
  }

  @Override
  public void releasePort(String udid, int port) {
    if (AdbOutput.driverPorts(answer("forward", "--list"), udid::equals).contains(port)) {
      answer("-s", udid, "forward", "--remove", "tcp:" + port);
    }
  }

  /** The driver runs the SDK's apksigner, which needs Java. */
  @Override
  public Map<String, String> variables() {
    return Map.of(
        "ANDROID_HOME",
        sdk().root().toString(),
        "JAVA_HOME",
        settings.get("JAVA_HOME").orElse(System.getProperty("java.home")));
  }

  @Override
  public Optional<DirectAccess> directAccess(Device device) {
    return Optional.of(
        (command, arguments) -> {
          List<String> words = new ArrayList<>(List.of("-s", device.udid(), "shell", command));
          words.addAll(ShellWords.quoted(arguments));
          return programs
              .run(COMMAND_LIMIT, sdk().adb(), words.toArray(String[]::new))
              .orFail("Correct what it names.");
        });
  }

  private List<Row> rows() {
    return AdbOutput.devices(programs.ask(sdk().adb(), "devices", "-l").orFail(ADB_FIX));
  }

  /** adb may fail to answer while a boot loads the machine. */
  private Optional<Row> rowOf(String avd) {
    try {
      return rows().stream().filter(it -> it.isEmulator() && avdOf(it).equals(avd)).findFirst();
    } catch (Failure notYet) {
      return Optional.empty();
    }
  }

  private List<String> stoppedOrRunning() {
    return sdk()
        .emulator()
        .map(
            emulator ->
                AdbOutput.avds(
                    programs
                        .ask(emulator, "-list-avds")
                        .orFail("Update the emulator with the SDK Manager.")))
        .orElse(List.of());
  }

  private Device describe(Row row) {
    boolean online = row.state() == Device.State.AVAILABLE;
    List<String> answers =
        Concurrently.<Supplier<String>, String>map(
            List.of(
                () -> row.isEmulator() ? avdOf(row) : "",
                () -> online ? property(row.serial(), "ro.build.version.release") : ""),
            Supplier::get);
    String avd = answers.get(0);
    String name =
        Stream.of(avd, row.model())
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(row.serial());
    return LocalDevices.android(
        row.serial(),
        name,
        answers.get(1),
        row.state(),
        row.isEmulator(),
        new Device.Attached(avd, row.fix()));
  }

  /**
   * The console answers while Android still boots, but only to the user who started the emulator.
   */
  private String avdOf(Row row) {
    return AdbOutput.avdName(answer("-s", row.serial(), "emu", "avd", "name"))
        .or(() -> AdbOutput.avdName(property(row.serial(), "ro.boot.qemu.avd_name")))
        .orElse("");
  }

  private String property(String serial, String name) {
    return Texts.shorten(answer("-s", serial, "shell", "getprop", name).strip(), 100);
  }

  /** What adb prints; empty if it fails or hangs, since one device must not spoil the list. */
  private String answer(String... arguments) {
    try {
      return programs.ask(sdk().adb(), arguments).orFail(ADB_FIX);
    } catch (Failure noAnswer) {
      return "";
    }
  }

  /** adb drops the connection where nothing is behind the port, so silence means a busy server. */
  private boolean answers(int port) {
    try {
      new Hub(http.get(), AppiumProcess.url(port), null).status(PROBE_LIMIT);
      return true;
    } catch (Failure failure) {
      return failure.code() == ErrorCode.TIMEOUT;
    }
  }

  private Process spawn(String avd, Path log, boolean detached) {
    Path emulator =
        sdk()
            .emulator()
            .orElseThrow(
                () -> notBooted(ErrorCode.DEVICE_UNAVAILABLE, avd, "The SDK has no emulator."));
    List<String> command = new ArrayList<>(List.of(emulator.toString(), "-avd", avd));
    if (System.getProperty("os.name").equals("Linux")
        && settings.get("DISPLAY").or(() -> settings.get("WAYLAND_DISPLAY")).isEmpty()) {
      command.add("-no-window");
    }
    try {
      return ChildProcess.start(
          settings,
          detached ? ChildProcess.detached(settings, command) : command,
          variables(),
          ProcessBuilder.Redirect.to(log.toFile()));
    } catch (IOException e) {
      throw ProgramRunner.cannotRun("emulator", e);
    }
  }

  private static Failure notBooted(ErrorCode code, String avd, String why) {
    return new Failure(
        code, "The emulator %s did not boot. %s".formatted(Json.quote(avd), why), EMULATOR_FIX);
  }

  private AndroidSdk sdk() {
    return AndroidSdk.find(settings)
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "adb was not found.",
                    "Set ANDROID_HOME to the Android SDK, then restart the server."));
  }
}
