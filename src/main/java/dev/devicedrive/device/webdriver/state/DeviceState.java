package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.step.SetNetworkStep;
import java.util.Optional;

/**
 * The state in which a tester puts a device. What can be read back is, and what a device cannot do
 * is {@code UNSUPPORTED}, with the reason.
 */
public interface DeviceState {
  /** {@code appId} is empty in a browser. */
  void setPermission(String appId, String name, boolean granted);

  void setClipboard(String text, boolean secret);

  String clipboard();

  void setAppearance(boolean dark);

  void setNetwork(SetNetworkStep.Network network);

  /** Returns what the caller should be told, if anything. */
  Optional<String> presentBiometric(boolean match);

  /** {@code appId} is empty for a browser's current site. */
  void clearApp(String appId);

  /**
   * Keeps what is in front in the background while {@code wait} runs.
   *
   * @return false if it died there, in which case it is not started again
   */
  boolean background(Runnable wait);

  /** Runs the command that sets a location, which a phone loses again at the session's end. */
  default void simulateLocation(Runnable command) {
    command.run();
  }
}
