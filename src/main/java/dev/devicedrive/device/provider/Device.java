package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Spelling;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A device as its provider last described it. Text that the provider does not give is empty.
 *
 * @param deviceId Kobiton's number for it
 * @param virtual whether it is an emulator, a simulator or a browser
 * @param simulated whether it is an imitation that runs no real app, such as the sandbox's
 * @param retryAfterSeconds the estimated time left of its cooldown
 * @param attached what more is known of a device that runs on this machine or is plugged into it
 */
public record Device(
    String udid,
    @Nullable Long deviceId,
    String deviceName,
    String platformName,
    String platformVersion,
    String provider,
    State state,
    boolean virtual,
    boolean simulated,
    @Nullable Long retryAfterSeconds,
    @Nullable Attached attached) {

  /** The prefix of the id that we give a Selenium Grid slot that declares no udid. */
  public static final String GRID_SLOT_PREFIX = "grid-slot-";

  /** Whether a session can start on it, and if not, why. */
  public enum State {
    AVAILABLE,
    /** A start boots it. */
    STOPPED,
    COOLDOWN,
    RESERVED,
    IN_USE,
    /** Its user must first allow this machine to drive it. */
    UNAUTHORIZED,
    OFFLINE,
    UNKNOWN
  }

  /**
   * What only this machine's own devices have. Text that does not apply is empty.
   *
   * @param avd an Android emulator's name, which also serves as its id while it runs under a serial
   * @param fix what its user must do before a session can start
   */
  public record Attached(String avd, String fix) {}

  public Device(
      String udid,
      @Nullable Long deviceId,
      String deviceName,
      String platformName,
      String platformVersion,
      String provider,
      State state,
      boolean virtual,
      boolean simulated,
      @Nullable Long retryAfterSeconds) {
    this(
        udid,
        deviceId,
        deviceName,
        platformName,
        platformVersion,
        provider,
        state,
        virtual,
        simulated,
        retryAfterSeconds,
        null);
  }

  /** Whether a session can start on it. */
  public boolean isFree() {
    return state == State.AVAILABLE || state == State.STOPPED;
  }

  /** See {@link Attached}. */
  public String avd() {
    return attached == null ? "" : attached.avd();
  }

  /** See {@link Attached}. */
  public String fix() {
    return attached == null ? "" : attached.fix();
  }

  /** The device as replies show it. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("udid", udid);
    if (deviceId != null) {
      json.put("deviceId", deviceId);
    }
    json.put("deviceName", deviceName).put("platformName", platformName);
    json.put("platformVersion", platformVersion).put("provider", provider);
    json.put("available", isFree());
    if (attached != null) {
      json.put("physical", !virtual).put("state", Spelling.snake(state));
    }
    if (!fix().isEmpty()) {
      json.put("fix", fix());
    }
    if (retryAfterSeconds != null) {
      json.put("retryAfterSeconds", retryAfterSeconds);
    }
    return Simulated.mark(json, simulated);
  }
}
