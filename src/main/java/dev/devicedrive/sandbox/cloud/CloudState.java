package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.sandbox.log.EventLog;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The platform's state, which REST, the hosted endpoint and the hub share. */
public record CloudState(DevicePool fleet, AppStore apps, SessionRegistry sessions) {
  private static final long FIRST_ID = 100_000_000_000L;

  public static CloudState create(SandboxOptions options, Time time, EventLog log) {
    // Clients keep ids in files that outlive this process, so each one counts from its own place.
    LongSupplier ids =
        new AtomicLong(new SecureRandom().nextLong(FIRST_ID, 9 * FIRST_ID))::incrementAndGet;
    DevicePool fleet = new DevicePool(options, time, ids, log);
    return new CloudState(
        fleet,
        new AppStore(options.seams().parse(), time, ids, log),
        new SessionRegistry(fleet, options.seams().lag(), time, ids, log));
  }
}
