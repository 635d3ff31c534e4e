package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.CloudDelays;
import dev.devicedrive.device.provider.CheckResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Kobiton's cloud, or another installation at the address that the user's credentials give. */
public final class RealKobitonProvider extends KobitonProvider {
  private static final String CREDENTIALS_CHECK = "credentials";

  private final Credentials credentials;

  public RealKobitonProvider(
      Credentials credentials,
      Supplier<Http> http,
      Workspace workspace,
      Redactor redactor,
      Time time,
      AiToolName aiToolName) {
    super("kobiton", http, workspace, redactor, time, aiToolName);
    this.credentials = credentials;
  }

  @Override
  public Setup setup() {
    return credentials.configured() ? Setup.CONFIGURED : Setup.MISSING;
  }

  @Override
  public Optional<String> setupHint() {
    return Optional.of("Run `device-drive setup`");
  }

  @Override
  public List<CheckResult> checkSetup() {
    return List.of(CheckResult.of(CREDENTIALS_CHECK, this::checkCredentials));
  }

  @Override
  protected Account account() {
    return credentials.account();
  }

  @Override
  protected CloudDelays delays() {
    return CloudDelays.KOBITON;
  }

  private CheckResult checkCredentials() {
    if (!credentials.configured()) {
      return new CheckResult(
          CheckResult.Verdict.OFF,
          CREDENTIALS_CHECK,
          "Kobiton is not configured.",
          "To use it, run `device-drive setup` in a terminal.");
    }
    Cloud cloud = cloud();
    return CheckResult.ok(
        CREDENTIALS_CHECK,
        "Kobiton accepts %s at %s, from %s."
            .formatted(
                cloud.rest().whoAmI(),
                cloud.account().address(),
                credentials.inEnvironment() ? "the environment" : credentials.file()));
  }
}
