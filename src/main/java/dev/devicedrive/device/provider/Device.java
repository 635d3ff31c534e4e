package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A device as its provider last described it. Text that the provider does not give is empty.
 *
 * @param deviceId Kobiton's number for it
 * @param virtual whether it is an emulator, a simulator or a browser
 * @param simulated whether it is an imitation that runs no real app, such as the sandbox's
 * @param retryAfterSeconds the estimated time left of its cooldown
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
    @Nullable Long retryAfterSeconds) {

  /** The prefix of the id that we give a Selenium Grid slot that declares no udid. */
  public static final String GRID_SLOT_PREFIX = "grid-slot-";

  /** Whether a session can start on it, and if not, why. */
  public enum State {
    AVAILABLE,
    COOLDOWN,
    RESERVED,
    IN_USE,
    OFFLINE,
    UNKNOWN
  }

  /** The device as replies show it. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("udid", udid);
    if (deviceId != null) {
      json.put("deviceId", deviceId);
    }
    json.put("deviceName", deviceName).put("platformName", platformName);
    json.put("platformVersion", platformVersion).put("provider", provider);
    json.put("available", state == State.AVAILABLE);
    if (retryAfterSeconds != null) {
      json.put("retryAfterSeconds", retryAfterSeconds);
    }
    return Simulated.mark(json, simulated);
  }
}
