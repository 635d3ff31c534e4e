package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** The devices, and who may use each one now. */
public final class DevicePool {
  /** Kobiton's one answer for a device that is offline, busy, held or cleaning up. */
  private static final String UNAVAILABLE = "device_unavailable: The device is not available";

  record Reservation(
      long id, SimulatedDevice device, String user, Instant ready, Instant expires) {}

  private final List<SimulatedDevice> devices;
  private final SandboxOptions.Delays delays;
  private final Time time;
  private final LongSupplier ids;
  private final EventLog log;
  private final Map<SimulatedDevice, Reservation> reservations = new HashMap<>();
  private final Map<SimulatedDevice, Instant> coolsUntil = new HashMap<>();
  private final Set<SimulatedDevice> booked = new HashSet<>();

  DevicePool(SandboxOptions options, Time time, LongSupplier ids, EventLog log) {
    this.devices = phones(options);
    this.delays = options.delays();
    this.time = time;
    this.ids = ids;
    this.log = log;
  }

  private static List<SimulatedDevice> phones(SandboxOptions options) {
    List<SimulatedDevice> all = new ArrayList<>();
    for (int n = 1; n <= options.devices(); n++) {
      String udid = n == 1 ? "sandbox-android" : "sandbox-android-" + n;
      boolean online = !options.offline().contains(udid);
      all.add(new SimulatedDevice(9000L + n, udid, "Pixel 8", Platform.ANDROID, "14", online));
    }
    boolean online = !options.offline().contains("sandbox-ios");
    all.add(1, new SimulatedDevice(9501, "sandbox-ios", "iPhone 14", Platform.IOS, "17.5", online));
    return List.copyOf(all);
  }

  public List<SimulatedDevice> devices() {
    return devices;
  }

  SimulatedDevice device(long id) {
    return devices.stream()
        .filter(device -> device.id() == id)
        .findFirst()
        .orElseThrow(() -> new RejectedRequest(404, "Device " + id + " not found"));
  }

  /** Whether a session is running. As on Kobiton, this shows no reservation and no cooldown. */
  synchronized boolean isBooked(SimulatedDevice device) {
    return booked.contains(device);
  }

  /** Whether this user could start a session on the device now. */
  public synchronized boolean isFree(SimulatedDevice device, String user) {
    return obstacle(device, user).isEmpty();
  }

  synchronized Reservation reserve(String udid, String user, Duration length) {
    SimulatedDevice device =
        devices.stream()
            .filter(d -> d.udid().equals(udid) && d.online() && !booked.contains(d))
            .filter(d -> !isCooling(d) && reservation(d).isEmpty())
            .findFirst()
            .orElseThrow(() -> new RejectedRequest(400, UNAVAILABLE));
    Instant now = time.now();
    Reservation made =
        new Reservation(ids.getAsLong(), device, user, now.plus(delays.ready()), now.plus(length));
    reservations.put(device, made);
    log.add(new Event.Reserved(made.id(), udid));
    return made;
  }

  /** Ends a reservation; one that is unknown or over needs nothing. */
  synchronized void release(long id) {
    for (Reservation held : List.copyOf(reservations.values())) {
      if (held.id() == id) {
        reservations.remove(held.device());
        log.add(new Event.Released(id, held.device().udid()));
      }
    }
  }

  /** Books the first candidate that is free, or fails with the reason why the first one is not. */
  synchronized SimulatedDevice book(List<SimulatedDevice> candidates, String user) {
    for (SimulatedDevice device : candidates) {
      if (obstacle(device, user).isEmpty()) {
        booked.add(device);
        return device;
      }
    }
    throw new RejectedRequest(400, obstacle(candidates.get(0), user).orElse(UNAVAILABLE));
  }

  synchronized void free(SimulatedDevice device, boolean forced) {
    booked.remove(device);
    coolsUntil.put(device, time.now().plus(forced ? delays.cooldown() : delays.cleanup()));
  }

  private Optional<String> obstacle(SimulatedDevice device, String user) {
    Optional<Reservation> held = reservation(device);
    if (booked.contains(device)) {
      return Optional.of("The device is currently in use");
    }
    if (!device.online()
        || isCooling(device)
        || !held.map(r -> r.user().equals(user)).orElse(true)) {
      return Optional.of(UNAVAILABLE);
    }
    return held.filter(r -> time.now().isBefore(r.ready()))
        .map(r -> "device_unavailable: The device is not ready yet");
  }

  private Optional<Reservation> reservation(SimulatedDevice device) {
    return Optional.ofNullable(reservations.get(device))
        .filter(held -> time.now().isBefore(held.expires()));
  }

  private boolean isCooling(SimulatedDevice device) {
    return time.now().isBefore(coolsUntil.getOrDefault(device, Instant.MIN));
  }
}
