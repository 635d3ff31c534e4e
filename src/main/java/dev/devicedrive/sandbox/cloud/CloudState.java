package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.sandbox.log.EventLog;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The platform's state, which REST, the hosted endpoint and the hub share. */
public record CloudState(DevicePool devicePool, AppStore apps, SessionRegistry sessions) {
  private static final long FIRST_ID = 100_000_000_000L;

  public static CloudState create(SandboxOptions options, Time time, EventLog log) {
    // Clients keep ids in files that outlive this process, so each sandbox starts at a random id.
    LongSupplier ids =
        new AtomicLong(new SecureRandom().nextLong(FIRST_ID, 9 * FIRST_ID))::incrementAndGet;
    DevicePool devicePool = new DevicePool(options, time, ids, log);
    return new CloudState(
        devicePool,
        new AppStore(options.delays().parse(), time, ids, log),
        new SessionRegistry(devicePool, options.delays().lag(), time, ids, log));
  }
}
