package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import java.util.List;

/** A provider could list some of its devices, and failed to list the others. */
public final class PartialInventory extends Failure {
  private static final long serialVersionUID = 1L;

  private final transient List<Device> devices;

  public PartialInventory(List<Device> devices, Failure failure) {
    super(failure.code(), failure.getMessage(), failure.next(), failure);
    this.devices = List.copyOf(devices);
  }

  public List<Device> devices() {
    return devices;
  }
}
