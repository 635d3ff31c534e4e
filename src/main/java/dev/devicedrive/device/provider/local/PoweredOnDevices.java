package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.local.LocalSessions.despiteCancel;

import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.local.DeviceClaims.Held;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The devices that we booted. One stays up for the next session, and is shut down when the server
 * stops, or else by a later one.
 */
final class PoweredOnDevices {
  private final DeviceClaims claims;
  private final Function<String, DeviceTooling> toolingOf;
  private final Map<String, PoweredOn> booted = new ConcurrentHashMap<>();

  PoweredOnDevices(DeviceClaims claims, Function<String, DeviceTooling> toolingOf) {
    this.claims = claims;
    this.toolingOf = toolingOf;
  }

  void add(String udid, PoweredOn on) {
    booted.put(udid, on);
  }

  /** Null for a device that we did not boot. */
  @Nullable PoweredOn get(String udid) {
    return booted.get(udid);
  }

  /** A device that is half booted is of no use to the next session. */
  Device awaitBoot(DeviceTooling tooling, Device stopped, PoweredOn on) {
    try {
      return tooling.awaitBoot(stopped, on);
    } catch (RuntimeException | Error e) {
      shutDown(on);
      throw e;
    }
  }

  /**
   * Takes on the devices of servers that are gone. One of them may have been killed during a boot.
   */
  private void takeOnUnwantedBoots() {
    for (PoweredOn on : claims.unwantedBoots()) {
      String udid =
          on.udid().equals(on.name())
              ? toolingOf
                  .apply(on.platformName())
                  .running(on.name())
                  .map(Device::udid)
                  .orElse(on.udid())
              : on.udid();
      booted.put(udid, new PoweredOn(on.platformName(), udid, on.name(), on.process()));
    }
  }

  /** One that has a session, ours or anyone's, stays up, for the server that stops last. */
  void shutDownIdleDevices() {
    despiteCancel(this::takeOnUnwantedBoots);
    despiteCancel(
        () ->
            Concurrently.map(
                List.copyOf(booted.values()),
                on -> {
                  Optional<Held> held = claims.lock(on.udid(), on.platformName());
                  try {
                    if (held.isPresent()
                        && claims.of(on.udid()).isEmpty()
                        && !toolingOf.apply(on.platformName()).isDriven(on.udid())) {
                      shutDown(on);
                    }
                    return on;
                  } finally {
                    held.ifPresent(Held::unlock);
                  }
                }));
  }

  private void shutDown(PoweredOn on) {
    if (booted.remove(on.udid(), on) && !on.hasEnded()) {
      despiteCancel(() -> toolingOf.apply(on.platformName()).shutDown(on));
    }
  }
}
