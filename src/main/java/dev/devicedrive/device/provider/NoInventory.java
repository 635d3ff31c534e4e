package dev.devicedrive.device.provider;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;

/** A provider works but cannot list its devices, which is not the same as having none. */
public final class NoInventory extends Failure {
  private static final long serialVersionUID = 1L;

  public NoInventory() {
    super(
        ErrorCode.UNSUPPORTED,
        "The WebDriver server does not list its devices.",
        "Call startSession with platformName and capabilities; a udid is optional.");
  }
}
