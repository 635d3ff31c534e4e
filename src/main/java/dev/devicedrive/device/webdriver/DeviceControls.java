package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.step.Chord;
import dev.devicedrive.step.Key;
import java.util.Optional;

/**
 * The device around the screen: its buttons, apps and sensors. What a device does not have is
 * {@code UNSUPPORTED}, with what to do instead.
 */
public interface DeviceControls {
  void press(Key key);

  void press(Chord chord);

  /**
   * The keyboard, if one is up. An Android source leaves it out, so the device is asked, but only
   * once a field has had the focus unless {@code always}.
   */
  Optional<SoftKeyboard> keyboard(Screen screen, boolean always);

  /** The part of the screen where a finger does not land on the keyboard. */
  default Rect clearOfKeyboard(Screen screen) {
    // A page's viewport ends above it already, and is in other units.
    return (screen.platform() == Platform.WEB
            ? Optional.<SoftKeyboard>empty()
            : keyboard(screen, false))
        .map(keys -> keys.above(screen.viewport()))
        .orElse(screen.viewport());
  }

  void launchApp(String appId);

  void terminateApp(String appId);

  /** Whether the app's process runs; empty where the device does not say. */
  default Optional<Boolean> isRunning(String appId) {
    return Optional.empty();
  }

  void rotate(boolean landscape);

  void setLocation(double latitude, double longitude);
}
