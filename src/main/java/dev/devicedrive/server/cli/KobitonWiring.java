package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.device.kobiton.CloudLocation;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.api.CloudDelays;
import dev.devicedrive.device.kobiton.api.RestClient;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.Providers;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.AppTools;
import dev.devicedrive.server.tools.ReservationTools;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Kobiton and the embedded sandbox. Making this reads no file and starts nothing. */
final class KobitonWiring {
  private final BaseServices base;
  private final Credentials credentials;
  private final Lazy<KobitonProvider> kobiton;
  private final Lazy<KobitonProvider> sandbox;
  private final Lazy<Sandbox> sandboxServer = new Lazy<>(this::startSandbox);

  private record Remote(String name, Credentials credentials, CloudDelays estimates)
      implements CloudLocation {
    @Override
    public Account account() {
      return credentials.account();
    }
  }

  /** The sandbox's threads end with the process, after the sessions on it have been ended. */
  private record Embedded(String name, Lazy<Sandbox> sandbox) implements CloudLocation {
    @Override
    public Account account() {
      Sandbox running = sandbox.get();
      return new Account(running.user(), running.key(), HttpUrl.get(running.baseUrl()));
    }

    @Override
    public CloudDelays estimates() {
      return CloudDelays.KOBITON.withCooldown(sandbox.get().cooldown());
    }

    @Override
    public boolean embedded() {
      return true;
    }
  }

  KobitonWiring(BaseServices base) {
    this.base = base;
    this.credentials = new Credentials(base.settings(), base.redactor());
    this.kobiton =
        new Lazy<>(() -> provider(new Remote(Providers.KOBITON, credentials, CloudDelays.KOBITON)));
    this.sandbox = new Lazy<>(() -> provider(new Embedded(Providers.SANDBOX, sandboxServer)));
  }

  /** Whether the user has given credentials. Broken ones count, and fail when they are used. */
  boolean configured() {
    return credentials.configured();
  }

  KobitonProvider kobiton() {
    return kobiton.get();
  }

  /** The sandbox starts when something is first asked of this provider. */
  KobitonProvider sandbox() {
    return sandbox.get();
  }

  void stopSandbox() {
    sandboxServer.ifMade().ifPresent(Sandbox::close);
  }

  /**
   * Asks Kobiton whether it accepts the credentials.
   *
   * @return whose they are and where they were found, for a person to read
   * @throws dev.devicedrive.core.Failure whose {@code next} is the fix
   */
  String checkCredentials() {
    Account account = credentials.account();
    return "%s at %s, from %s"
        .formatted(
            new RestClient(base.http().get(), account).whoAmI(),
            account.address(),
            credentials.inEnvironment() ? "the environment" : credentials.file());
  }

  /**
   * The two providers, as far as the fleet has them on. Only absent credentials yield to the
   * sandbox.
   */
  CloudSelector clouds(Supplier<Fleet> fleet) {
    return new CloudSelector(
        () -> {
          Set<String> on = fleet.get().providers();
          boolean sandboxOnly = on.contains(Providers.SANDBOX) && !configured();
          return (sandboxOnly ? Stream.of(sandbox()) : Stream.of(kobiton(), sandbox()))
              .filter(cloud -> on.contains(cloud.name()))
              .toList();
        });
  }

  List<Tool> tools(Supplier<Fleet> fleet) {
    CloudSelector clouds = clouds(fleet);
    return Stream.concat(
            new ReservationTools(clouds, fleet).tools().stream(),
            new AppTools(clouds, base.workspace()).tools().stream())
        .toList();
  }

  private KobitonProvider provider(CloudLocation installation) {
    return new KobitonProvider(
        installation, base.http(), base.workspace(), base.redactor(), base.time());
  }

  private Sandbox startSandbox() {
    return Sandbox.start(SandboxOptions.from(base.settings()), base.time());
  }
}
