package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.liveview.LiveView;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.chrome.ChromeProvider;
import dev.devicedrive.device.provider.local.LocalProvider;
import dev.devicedrive.device.provider.local.ProgramRunner;
import dev.devicedrive.device.provider.remote.WebDriverProvider;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.DeviceTools;
import java.util.List;
import java.util.function.Supplier;

/** The list of all providers. Making this reads no file and starts nothing. */
final class FleetWiring implements AutoCloseable {
  private final BaseServices base;
  private final KobitonWiring kobiton;
  private final Lazy<Fleet> fleet = new Lazy<>(this::makeFleet);

  FleetWiring(BaseServices base, KobitonWiring kobiton) {
    this.base = base;
    this.kobiton = kobiton;
  }

  Supplier<Fleet> fleet() {
    return fleet;
  }

  List<Tool> tools() {
    return new DeviceTools(fleet, base.redactor()).tools();
  }

  /** Stops the drivers that we started, so call it after their sessions were sent DELETE. */
  @Override
  public void close() {
    fleet.ifMade().ifPresent(Fleet::close);
  }

  void endOrphanSessions() {
    fleet.ifMade().ifPresent(Fleet::endOrphanSessions);
  }

  static LocalProvider local(BaseServices base) {
    return new LocalProvider(
        new ProgramRunner(base.settings()),
        base.http(),
        base.redactor(),
        base.time(),
        base.workspace()::resolve);
  }

  private Fleet makeFleet() {
    Settings settings = base.settings();
    List<DeviceProvider> providers =
        List.of(
            kobiton.kobiton(),
            new WebDriverProvider(
                settings, base.http(), base.redactor(), base.time(), base.workspace()::resolve),
            new ChromeProvider(settings, base.http(), base.time(), ChromeProvider.Machine.local()),
            // After Chrome, since providers are closed in this order and emulators are slow to
            // stop.
            local(base),
            kobiton.sandbox());
    return new Fleet(
        providers,
        settings,
        base.redactor(),
        handle -> LiveView.onThisMachine(settings).open(handle));
  }
}
