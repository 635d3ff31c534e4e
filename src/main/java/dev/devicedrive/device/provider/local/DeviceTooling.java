package dev.devicedrive.device.provider.local;

import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DirectAccess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One platform's tools on this machine: Android's SDK, or Xcode. */
sealed interface DeviceTooling permits AndroidTooling, AppleTooling {
  /** A limit for a command that works on a device, such as one that reads a file. */
  Duration COMMAND_LIMIT = Duration.ofSeconds(60);

  Duration BOOT_LIMIT = Duration.ofMinutes(5);

  AppiumDriverPin driver();

  /** Whether its main program is there. This runs nothing. */
  boolean isFound();

  /** Whether it can drive devices. */
  default boolean isInstalled() {
    return isFound();
  }

  /** For {@code doctor}. */
  List<CheckResult> check();

  /** Boots nothing. See {@link DeviceProvider#devices}. */
  List<Device> devices();

  /** The device with this udid or emulator name, unless it is stopped. */
  default Optional<Device> running(String id) {
    return Concurrently.orPart(this::devices, failure -> {}).stream()
        .filter(device -> device.state() != Device.State.STOPPED)
        .filter(device -> device.udid().equals(id) || device.avd().equals(id))
        .findFirst();
  }

  /** Whether some Appium is driving the device now, under any of its ids. */
  boolean isDriven(String udid);

  /** The id that the device has however it is connected. */
  default String hardwareId(String udid) {
    return udid;
  }

  /**
   * Starts a stopped device, and returns once it has the udid under which it runs.
   *
   * @param log a file for the output of its process
   * @param detached whether it is to outlive a signal to our process group
   * @param spawned is told of its process at once, if the udid takes longer
   */
  PoweredOn powerOn(Device stopped, Path log, boolean detached, Consumer<PoweredOn> spawned);

  /** Waits until the device has booted, and describes it. */
  Device awaitBoot(Device stopped, PoweredOn device);

  void shutDown(PoweredOn device);

  /** Undoes what a killed Appium left behind for this port of its driver. */
  default void releasePort(String udid, int port) {}

  /** What Appium needs in its environment to find these tools. */
  default Map<String, String> variables() {
    return Map.of();
  }

  Optional<DirectAccess> directAccess(Device device);
}
