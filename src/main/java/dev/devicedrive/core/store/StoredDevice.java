package dev.devicedrive.core.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A session's device, as {@code session.json} has it. Text that is not known is empty.
 *
 * @param deviceId Kobiton's number for the device
 * @param simulated written only when true
 * @param virtual whether it is an emulator, a simulator or a browser
 */
public record StoredDevice(
    String udid,
    @Nullable Long deviceId,
    String deviceName,
    String platformName,
    String platformVersion,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean simulated,
    boolean virtual) {
  /** A file may lack any of the fields. */
  public StoredDevice {
    udid = Objects.requireNonNullElse(udid, "");
    deviceName = Objects.requireNonNullElse(deviceName, "");
    platformName = Objects.requireNonNullElse(platformName, "");
    platformVersion = Objects.requireNonNullElse(platformVersion, "");
  }
}
