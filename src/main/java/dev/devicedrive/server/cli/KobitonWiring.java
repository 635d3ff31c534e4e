package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.DeviceReservations;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.RealKobitonProvider;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.ProviderChoice;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.tools.AppTools;
import dev.devicedrive.server.tools.ReservationTools;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Kobiton, the built-in sandbox, and their tools. Making this reads no file and starts nothing. */
final class KobitonWiring {
  private final BaseServices base;
  private final Credentials credentials;
  private final AiToolName aiToolName = new AiToolName();
  private final Lazy<KobitonProvider> kobiton;
  private final Lazy<SandboxProvider> sandbox;

  KobitonWiring(BaseServices base) {
    this.base = base;
    // Made at once, since it has the redactor hide an API key that is in the environment.
    this.credentials = new Credentials(base.settings(), base.redactor());
    this.kobiton =
        new Lazy<>(
            () ->
                new RealKobitonProvider(
                    credentials,
                    base.http(),
                    base.workspace(),
                    base.redactor(),
                    base.time(),
                    aiToolName));
    this.sandbox = new Lazy<>(() -> new SandboxProvider(base, aiToolName));
  }

  KobitonProvider kobiton() {
    return kobiton.get();
  }

  KobitonProvider sandbox() {
    return sandbox.get();
  }

  /** Whether Kobiton has credentials, valid or not, and is not left out of the providers. */
  boolean isConfigured() {
    return credentials.configured()
        && base.settings()
            .get(ProviderChoice.SETTING)
            .map(names -> names.toLowerCase(Locale.ROOT).contains("kobiton"))
            .orElse(true);
  }

  void noteClient(String clientName) {
    aiToolName.noteClient(clientName);
  }

  void stopSandbox() {
    sandbox.ifMade().ifPresent(SandboxProvider::stopServer);
  }

  CloudSelector clouds(Supplier<Fleet> fleet) {
    return new CloudSelector(fleet);
  }

  List<Tool> tools(Supplier<Fleet> fleet) {
    CloudSelector clouds = clouds(fleet);
    return Stream.concat(
            new ReservationTools(new DeviceReservations(clouds, fleet)).tools().stream(),
            new AppTools(clouds, base.workspace()).tools().stream())
        .toList();
  }
}
