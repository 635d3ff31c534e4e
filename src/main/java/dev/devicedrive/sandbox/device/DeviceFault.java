package dev.devicedrive.sandbox.device;

/** What a phone says when it cannot do as asked. */
public final class DeviceFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  DeviceFault(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
