package dev.devicedrive.server.doctor;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.liveview.BrowserChoice;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.NoInventory;
import dev.devicedrive.device.provider.Providers;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.server.doctor.CheckResult.Verdict;
import dev.devicedrive.server.intent.IntentPolicy;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tries each thing that a session needs. It costs no device minute and leaves no file. */
public final class Doctor {
  private final Settings settings;
  private final Workspace workspace;
  private final Supplier<Optional<String>> account;
  private final Supplier<Fleet> fleet;

  /**
   * @param account asks Kobiton whose the credentials are; empty where there are none
   */
  public Doctor(
      Settings settings,
      Workspace workspace,
      Supplier<Optional<String>> account,
      Supplier<Fleet> fleet) {
    this.settings = settings;
    this.workspace = workspace;
    this.account = account;
    this.fleet = fleet;
  }

  /** Reports each finding as soon as it is known. One failed check does not stop the others. */
  public void examine(Consumer<CheckResult> report) {
    report.accept(check("java", Doctor::java));
    report.accept(check("workspace", this::workspace));
    report.accept(check("credentials", this::credentials));
    CheckResult choices = check("settings", this::settings);
    report.accept(choices);
    for (String name : Providers.ALL) {
      CheckResult finding = check(name, () -> provider(name));
      // Where the list of providers is itself at fault, that has just been said.
      if (!finding.detail().equals(choices.detail())) {
        report.accept(finding);
      }
    }
  }

  private static CheckResult check(String subject, Supplier<CheckResult> check) {
    try {
      return check.get();
    } catch (Failure failure) {
      return CheckResult.failed(subject, failure);
    }
  }

  /** An older Java cannot have got this far; a cut-down one can, and fails at the first picture. */
  private static CheckResult java() {
    String runtime = "%s in %s.".formatted(Runtime.version(), System.getProperty("java.home"));
    return ModuleLayer.boot().findModule("java.desktop").isPresent()
        ? CheckResult.ok("java", runtime)
        : new CheckResult(
            Verdict.FAIL,
            "java",
            runtime + " It lacks java.desktop, which scales screenshots.",
            "Install a full JDK, 17 or later.");
  }

  private CheckResult workspace() {
    Path store = workspace.stored("");
    Path nearest = store;
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    try {
      Path probe = Files.createTempFile(nearest, ".doctor", "");
      try {
        Files.writeString(probe, "A full disk has room for an empty file.");
      } finally {
        Files.delete(probe);
      }
      return CheckResult.ok("workspace", "Sessions are stored in %s.".formatted(store));
    } catch (IOException e) {
      String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
      return new CheckResult(
          Verdict.FAIL,
          "workspace",
          "%s cannot be written (%s).".formatted(store, reason == null ? "no permission" : reason),
          "Make it a writable folder with free space, or set DEVICE_DRIVE_WORKSPACE to another.");
    }
  }

  private CheckResult credentials() {
    return account
        .get()
        .map(whose -> CheckResult.ok("credentials", "Kobiton accepts %s.".formatted(whose)))
        .orElse(
            new CheckResult(
                Verdict.OFF,
                "credentials",
                "Kobiton is not configured.",
                "To use it, run `device-drive setup` in a terminal."));
  }

  private CheckResult settings() {
    String providers = String.join(", ", fleet.get().providers());
    settings.number("MAX_ITERS", 1, 1);
    if (BrowserChoice.chosen(settings).isEmpty()) {
      throw Failure.badInput(
          BrowserChoice.SETTING + " names no browser that we know.",
          "Set it to chrome, safari, firefox or default.");
    }
    if (settings.get(IntentPolicy.SETTING).isPresent()
        && IntentPolicy.of(settings) != IntentPolicy.AUDIT) {
      throw Failure.badInput(
          IntentPolicy.SETTING + " is set, but not to audit, so it has no effect.",
          "Set it to audit, or unset it.");
    }
    return CheckResult.ok("settings", "Providers on: %s.".formatted(providers));
  }

  private CheckResult provider(String name) {
    if (!fleet.get().providers().contains(name)) {
      return new CheckResult(Verdict.OFF, name, "Not in use.", fleet.get().howToEnable(name));
    }
    try {
      List<Device> devices = fleet.get().devicesOf(name);
      if (name.equals(Providers.CHROME)) {
        return CheckResult.ok(name, "Chrome %s starts.".formatted(startChrome(devices.get(0))));
      }
      long free = devices.stream().filter(d -> d.state() == Device.State.AVAILABLE).count();
      return CheckResult.ok(name, "%s of %s devices are free.".formatted(free, devices.size()));
    } catch (NoInventory answers) {
      return CheckResult.ok(name, "The server answers. It does not list its devices.");
    } catch (Failure failure) {
      boolean refused = failure.code() == ErrorCode.AUTH_FAILED && name.equals(Providers.WEBDRIVER);
      throw refused
          ? new Failure(
              failure.code(),
              "The WebDriver server refused the user name or key.",
              "Correct user:key@ in DEVICE_DRIVE_WEBDRIVER_URL.")
          : failure;
    }
  }

  /** Only a real start shows that the driver and the browser fit each other. */
  private String startChrome(Device device) {
    StartRequest request =
        new StartRequest(
            device.udid(), null, null, false, null, Json.object(), "", false, false, "");
    Lease lease = fleet.get().start(request, Progress.NONE);
    lease.release(false, false);
    return lease.handle().granted().path("browserVersion").asString("");
  }
}
