package dev.devicedrive.webdriver;

import dev.devicedrive.screen.Screen;

/**
 * The device around the screen: its buttons, apps and sensors. What a device does not have is
 * {@code UNSUPPORTED}, with what to do instead.
 */
public interface Handset {
  void press(Key key);

  /** Whether a soft keyboard is up, asking the device where its source does not show one. */
  boolean keyboardShown(Screen screen);

  void hideKeyboard();

  void launchApp(String appId);

  void terminateApp(String appId);

  void rotate(boolean landscape);

  void setLocation(double latitude, double longitude);
}
