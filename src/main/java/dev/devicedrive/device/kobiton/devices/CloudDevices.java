package dev.devicedrive.device.kobiton.devices;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.api.RestClient;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Device.State;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cloud's devices, with the cooldowns that only the ledger knows of. */
public final class CloudDevices {
  private final Cloud cloud;

  public CloudDevices(Cloud cloud) {
    this.cloud = cloud;
  }

  public List<Device> list(Group group) {
    LenientJson reply = cloud.rest().get("v1/devices");
    if (reply.at("privateDevices", "cloudDevices").rows().isEmpty()) {
      throw RestClient.lacks("a list of devices");
    }
    List<String> lists =
        switch (group) {
          case PRIVATE -> List.of("privateDevices");
          case CLOUD -> List.of("cloudDevices");
          case ALL -> List.of("privateDevices", "cloudDevices");
        };
    LedgerHistory history = cloud.ledger().history();
    Map<String, Device> devices = new LinkedHashMap<>();
    for (String list : lists) {
      for (LenientJson row : reply.at(list).rows().orElse(List.of())) {
        row.text("udid").ifPresent(udid -> devices.putIfAbsent(udid, device(udid, row, history)));
      }
    }
    return List.copyOf(devices.values());
  }

  /** The reservation that holds a device, whoever's it is. Only the hosted endpoint tells. */
  public Optional<Long> holder(String udid) {
    try {
      LenientJson reply =
          cloud
              .hosted()
              .read(
                  "listDevices",
                  "See whether a reservation holds this device",
                  Map.of("udid", udid, "available", false, "deviceGroup", "ALL"));
      return reply.json().findParents("udid").stream()
          .map(LenientJson::new)
          .filter(row -> row.text("udid").filter(udid::equals).isPresent())
          .flatMap(row -> row.number("reservationId").stream())
          .findFirst();
    } catch (Failure thenItIsNotKnown) {
      return Optional.empty();
    }
  }

  private Device device(String udid, LenientJson row, LedgerHistory history) {
    Instant now = cloud.time().now();
    Optional<Long> id = row.number("id", "deviceId");
    Optional<Long> cooldown = history.cooldownOf(udid, id.orElse(null), now);
    State state = state(row, cooldown.isPresent(), history.reservationOf(udid, now).isPresent());
    return new Device(
        udid,
        id.orElse(null),
        row.text("deviceName", "modelName").orElse(""),
        row.platform("platformName"),
        row.text("platformVersion").orElse(""),
        cloud.provider(),
        state,
        cloud.simulates(row) || row.flag("isVirtual").orElse(false),
        cloud.simulates(row),
        state == State.COOLDOWN ? cooldown.orElse(null) : null);
  }

  private static State state(LenientJson row, boolean cooling, boolean ours) {
    Optional<Boolean> online = row.flag("isOnline");
    if (!online.orElse(true)) {
      return State.OFFLINE;
    }
    if (cooling) {
      return State.COOLDOWN;
    }
    if (row.flag("isBooked").orElse(false)) {
      return State.IN_USE;
    }
    if (!ours && (row.flag("isReserved").orElse(false) || row.at("reservationId").present())) {
      return State.RESERVED;
    }
    boolean drivable = !row.at("support").flag("appiumDisabled").orElse(false);
    return online.isPresent() && drivable ? State.AVAILABLE : State.UNKNOWN;
  }
}
