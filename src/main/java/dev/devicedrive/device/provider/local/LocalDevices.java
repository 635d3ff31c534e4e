package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.provider.Device;

/** Makes the records of this provider's devices. */
final class LocalDevices {
  private LocalDevices() {}

  static Device android(
      String udid,
      String name,
      String version,
      Device.State state,
      boolean virtual,
      Device.Attached attached) {
    return new Device(
        udid,
        null,
        name,
        "Android",
        version,
        LocalProvider.NAME,
        state,
        virtual,
        false,
        null,
        attached);
  }

  static Device ios(
      String udid, String name, String version, Device.State state, boolean virtual, String fix) {
    return new Device(
        udid,
        null,
        name,
        "iOS",
        version,
        LocalProvider.NAME,
        state,
        virtual,
        false,
        null,
        new Device.Attached("", fix));
  }

  static Device inState(Device device, Device.State state) {
    return new Device(
        device.udid(),
        null,
        device.deviceName(),
        device.platformName(),
        device.platformVersion(),
        device.provider(),
        state,
        device.virtual(),
        false,
        null,
        new Device.Attached(device.avd(), ""));
  }

  /** Fails for a device that its user must see to first. */
  static void requireReachable(Device device) {
    if (device.state() == Device.State.OFFLINE || device.state() == Device.State.UNAUTHORIZED) {
      throw unavailable(
          device.udid(),
          device.state(),
          "is " + Spelling.snake(device.state()),
          device.fix().isEmpty() ? "Have the user plug it in and unlock it." : device.fix());
    }
  }

  static Failure unavailable(String udid, Device.State cause, String predicate, String next) {
    return new Failure(
            ErrorCode.DEVICE_UNAVAILABLE, "%s %s.".formatted(Json.quote(udid), predicate), next)
        .with("cause", Spelling.snake(cause));
  }
}
