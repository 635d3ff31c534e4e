package dev.devicedrive.server.doctor;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.liveview.BrowserChoice;
import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.CheckResult.Verdict;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.server.intent.IntentPolicy;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Tries each thing that a session needs. It costs no device minute and leaves no file. */
public final class Doctor {
  private final Settings settings;
  private final Workspace workspace;
  private final Fleet fleet;

  public Doctor(Settings settings, Workspace workspace, Fleet fleet) {
    this.settings = settings;
    this.workspace = workspace;
    this.fleet = fleet;
  }

  /** Reports each finding as soon as it is known. One failed check does not stop the others. */
  public void examine(Consumer<CheckResult> report) {
    report.accept(CheckResult.of("java", Doctor::java));
    report.accept(CheckResult.of("workspace", this::workspace));
    fleet.allProviders().forEach(provider -> provider.checkSetup().forEach(report));
    CheckResult choices = CheckResult.of("settings", this::settings);
    report.accept(choices);
    for (DeviceProvider provider : fleet.allProviders()) {
      if (isOn(provider)) {
        provider.checkPrograms().forEach(report);
      }
      CheckResult finding = CheckResult.of(provider.name(), () -> provider(provider));
      // A bad DEVICE_DRIVE_PROVIDERS fails every provider's check, and is reported only once.
      if (!finding.detail().equals(choices.detail())) {
        report.accept(finding);
      }
    }
  }

  /**
   * Too old a Java could not run this code at all. A trimmed runtime can, and would fail at the
   * first screenshot.
   */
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

  private CheckResult settings() {
    String providers = String.join(", ", fleet.providers());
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

  private boolean isOn(DeviceProvider provider) {
    try {
      return fleet.providers().contains(provider.name());
    } catch (Failure badSetting) {
      return false;
    }
  }

  private CheckResult provider(DeviceProvider provider) {
    String name = provider.name();
    return fleet.providers().contains(name)
        ? CheckResult.ok(name, provider.checkDevices())
        : new CheckResult(Verdict.OFF, name, "Not in use.", fleet.howToEnable(name));
  }
}
