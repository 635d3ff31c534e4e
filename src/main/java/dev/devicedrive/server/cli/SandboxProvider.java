package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.kobiton.api.CloudDelays;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * The built-in sandbox, reached through the same client code as Kobiton. Its server starts on first
 * use, and keeps running after {@link #close} so that the sessions on it can still be ended.
 */
final class SandboxProvider extends KobitonProvider {
  private final Lazy<Sandbox> server;

  SandboxProvider(BaseServices base, AiToolName aiToolName) {
    super("sandbox", base.http(), base.workspace(), base.redactor(), base.time(), aiToolName);
    this.server =
        new Lazy<>(() -> Sandbox.start(SandboxOptions.from(base.settings()), base.time()));
  }

  @Override
  public Setup setup() {
    return Setup.DETECTED;
  }

  @Override
  public Optional<String> setupHint() {
    return Optional.empty();
  }

  @Override
  public boolean owns(String udid) {
    return udid.startsWith("sandbox-");
  }

  @Override
  public OtherIds otherIds() {
    return OtherIds.NONE;
  }

  @Override
  public boolean simulated() {
    return true;
  }

  @Override
  protected Account account() {
    Sandbox running = server.get();
    return new Account(running.user(), running.key(), HttpUrl.get(running.baseUrl()));
  }

  @Override
  protected CloudDelays delays() {
    return CloudDelays.KOBITON.withCooldown(server.get().cooldown());
  }

  void stopServer() {
    server.ifMade().ifPresent(Sandbox::close);
  }
}
