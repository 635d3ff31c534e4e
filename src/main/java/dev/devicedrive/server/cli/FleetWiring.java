package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.device.liveview.LiveView;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.ProviderChoice;
import dev.devicedrive.device.provider.Providers;
import dev.devicedrive.device.provider.chrome.ChromeProvider;
import dev.devicedrive.device.provider.remote.WebDriverProvider;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.DeviceTools;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The fleet of the providers that are on. Making this reads no file and starts nothing. */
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

  /** Kills the local browsers, so it comes after their sessions were sent DELETE. */
  @Override
  public void close() {
    fleet.ifMade().ifPresent(Fleet::close);
  }

  void endStrays() {
    fleet.ifMade().ifPresent(Fleet::endStrays);
  }

  private Fleet makeFleet() {
    Map<String, Supplier<DeviceProvider>> providers = new LinkedHashMap<>();
    for (String name : ProviderChoice.of(base.settings(), kobiton::configured)) {
      providers.put(name, () -> provider(name));
    }
    return new Fleet(
        providers, base.redactor(), handle -> LiveView.onThisMachine(base.settings()).open(handle));
  }

  private DeviceProvider provider(String name) {
    return switch (name) {
      case Providers.KOBITON -> kobiton.kobiton();
      case Providers.SANDBOX -> kobiton.sandbox();
      case Providers.WEBDRIVER ->
          new WebDriverProvider(
              base.settings(),
              base.http(),
              base.redactor(),
              base.time(),
              base.workspace()::resolve);
      case Providers.CHROME ->
          new ChromeProvider(
              base.settings(), base.http(), base.time(), ChromeProvider.Machine.local());
      default -> throw new IllegalArgumentException("No such provider: " + name);
    };
  }
}
