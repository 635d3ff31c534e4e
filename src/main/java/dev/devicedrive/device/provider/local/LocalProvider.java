package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceLocks;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.DeviceRanking;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.PartialInventory;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This machine's emulators, simulators and attached phones. */
public final class LocalProvider implements DeviceProvider {
  static final String NAME = "local";
  private static final String SETUP_HINT = "Install the Android SDK or Xcode, or set ANDROID_HOME";

  private final Function<String, Path> files;
  private final List<DeviceTooling> toolings;
  private final Lazy<AppiumInstaller> installer;

  /** Made on first use, so that a server which never used a local device leaves them all alone. */
  private final Lazy<LocalSessions> sessions;

  /** {@code files} resolves the name of a user's file. */
  public LocalProvider(
      ProgramRunner programs,
      Supplier<Http> http,
      Redactor redactor,
      Time time,
      Function<String, Path> files) {
    Settings settings = programs.settings();
    this.files = files;
    this.toolings =
        List.of(new AndroidTooling(programs, http, time), new AppleTooling(programs, time));
    Lazy<DeviceLocks> locks = new Lazy<>(() -> new DeviceLocks(cache(settings).toString()));
    this.installer =
        new Lazy<>(
            () ->
                new AppiumInstaller(
                    new ProgramRunner(settings), cache(settings), locks.get(), time));
    this.sessions =
        new Lazy<>(
            () ->
                new LocalSessions(
                    settings,
                    http,
                    redactor,
                    time,
                    new DeviceClaims(cache(settings).resolve("devices"), locks.get()),
                    this::toolingOf));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Setup setup() {
    return found().isEmpty() ? Setup.MISSING : Setup.DETECTED;
  }

  @Override
  public Optional<String> setupHint() {
    return Optional.of(SETUP_HINT);
  }

  @Override
  public OtherIds otherIds() {
    return OtherIds.SHARED;
  }

  @Override
  public boolean onThisMachine() {
    return true;
  }

  @Override
  public ScriptTarget scriptTarget(Device device) {
    return device.udid().equals(device.avd()) ? ScriptTarget.AVD : ScriptTarget.UDID;
  }

  @Override
  public List<CheckResult> checkPrograms() {
    List<CheckResult> results = new ArrayList<>();
    for (DeviceTooling tooling : toolings) {
      List<CheckResult> tools = tooling.check();
      results.addAll(tools);
      if (tools.stream().anyMatch(tool -> tool.verdict() == CheckResult.Verdict.OK)) {
        results.add(installer.get().check(tooling.driver()));
      }
    }
    listable().stream()
        .filter(device -> !device.fix().isEmpty())
        .forEach(
            device ->
                results.add(
                    new CheckResult(
                        CheckResult.Verdict.FAIL,
                        "device",
                        "%s is %s."
                            .formatted(Json.quote(device.udid()), Spelling.snake(device.state())),
                        device.fix())));
    return results;
  }

  /**
   * Makes sure that each platform on this machine has an Appium.
   *
   * @param progress is also told which Appium each one has
   */
  public void install(Progress progress) {
    List<DeviceTooling> installed = toolings.stream().filter(DeviceTooling::isInstalled).toList();
    if (installed.isEmpty()) {
      throw noTools();
    }
    installed.forEach(
        tooling -> progress.report(installer.get().get(tooling.driver(), progress).description()));
  }

  @Override
  public List<Device> devices(Group group) {
    if (found().isEmpty()) {
      throw noTools();
    }
    if (group == Group.CLOUD) {
      return List.of();
    }
    List<Supplier<List<Device>>> lists =
        found().stream().<Supplier<List<Device>>>map(tooling -> tooling::devices).toList();
    try {
      return withUse(Concurrently.devices(lists));
    } catch (PartialInventory partial) {
      throw new PartialInventory(withUse(partial.devices()), partial);
    }
  }

  /**
   * The only free emulator or simulator that fits, running ones first. A phone is someone's own,
   * and is never chosen.
   */
  @Override
  public Optional<Device> choose(Capabilities asked) {
    String app = asked.text("app").orElse("").toLowerCase(Locale.ROOT);
    String platform =
        asked
            .text("platformName")
            .orElse(asked.has("avd") || app.endsWith(".apk") ? "Android" : "");
    boolean forACloud =
        app.matches("(?s)(?!https?:)[a-z][a-z0-9+.-]+:.*")
            || asked.toJson().propertyNames().stream()
                .anyMatch(name -> name.startsWith("kobiton:"));
    if (platform.isEmpty() || forACloud) {
      return Optional.empty();
    }
    String avd = asked.text("avd").orElse("").replaceFirst("^@", "");
    List<Device> fitting =
        DeviceRanking.rank(
                listable(),
                new DeviceRanking.Criteria(
                    platform,
                    avd.isEmpty() ? asked.text("deviceName").orElse("") : "",
                    asked.text("platformVersion").orElse("")))
            .stream()
            .filter(
                device ->
                    device.virtual()
                        && device.isFree()
                        && (avd.isEmpty() || device.avd().equalsIgnoreCase(avd)))
            .toList();
    List<Device> running =
        fitting.stream().filter(device -> device.state() == Device.State.AVAILABLE).toList();
    List<Device> best = running.isEmpty() ? fitting : running;
    return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
  }

  @Override
  public Optional<DirectAccess> directAccess(Device device) {
    LocalDevices.requireReachable(device);
    if (device.state() == Device.State.STOPPED) {
      throw LocalDevices.unavailable(
          device.udid(), device.state(), "is not running", "Boot it with startSession.");
    }
    return toolingOf(device.platformName()).directAccess(device);
  }

  @Override
  public Lease start(@Nullable Device device, StartRequest request, Progress progress) {
    if (device == null) {
      throw Failure.badInput("No device was chosen.", "Pass a udid from listDevices.");
    }
    LocalDevices.requireReachable(device);
    if (device.state() == Device.State.IN_USE) {
      throw sessions.get().inUse(device.udid());
    }
    AppiumDriverPin driver = toolingOf(device.platformName()).driver();
    Capabilities wanted = LocalCapabilities.checked(device, driver, request, files);
    return sessions
        .get()
        .start(device, wanted, installer.get().get(driver, progress), request, progress);
  }

  @Override
  public Lease resume(SessionHandle handle) {
    return sessions.get().resume(handle);
  }

  @Override
  public void close() {
    installer.ifMade().ifPresent(AppiumInstaller::cancel);
    sessions.ifMade().ifPresent(LocalSessions::close);
  }

  private List<Device> withUse(List<Device> devices) {
    LocalSessions open = sessions.get();
    return Concurrently.map(
        devices,
        device ->
            device.state() != Device.State.UNAUTHORIZED && open.isInUse(device)
                ? LocalDevices.inState(device, Device.State.IN_USE)
                : device);
  }

  /** The devices, without those of a tool that fails. */
  private List<Device> listable() {
    return Concurrently.orPart(() -> devices(Group.ALL), failure -> {});
  }

  private List<DeviceTooling> found() {
    return toolings.stream().filter(DeviceTooling::isFound).toList();
  }

  private DeviceTooling toolingOf(String platformName) {
    return toolings.stream()
        .filter(tooling -> tooling.driver().platformName.equals(platformName))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "%s is no platform of a local device.".formatted(Json.quote(platformName)),
                    "Choose a device from listDevices."));
  }

  private static Failure noTools() {
    return Failure.unsupported(
        "Neither adb nor Xcode was found.", SETUP_HINT + ", then try again.");
  }

  /** Beside the launcher's builds. */
  private static Path cache(Settings settings) {
    return settings
        .get("XDG_CACHE_HOME")
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElse(settings.home().toAbsolutePath().resolve(".cache"))
        .resolve("device-drive/local");
  }
}
