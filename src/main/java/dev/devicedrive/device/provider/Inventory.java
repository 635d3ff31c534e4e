package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the providers answered when asked for their devices.
 *
 * @param failures by the name of the provider that could not answer
 * @param unlisted the providers that answered and have no list of devices to give
 */
public record Inventory(
    List<Device> devices, Map<String, Failure> failures, List<String> unlisted) {

  /** The device with this udid, else the one with this deviceId or emulator name. */
  public Optional<Device> find(String id) {
    return devices.stream()
        .filter(device -> device.udid().equalsIgnoreCase(id))
        .findFirst()
        .or(
            () ->
                devices.stream()
                    .filter(
                        d ->
                            d.deviceId() != null
                                ? d.deviceId().toString().equals(id)
                                : !id.isEmpty() && d.avd().equalsIgnoreCase(id))
                    .findFirst());
  }
}
