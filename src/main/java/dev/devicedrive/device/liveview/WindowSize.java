package dev.devicedrive.device.liveview;

import java.util.regex.Pattern;

/** A window that fits a device's screen and the portal's controls beside it. */
record WindowSize(int width, int height) {
  private static final Pattern FOLD = Pattern.compile("(?i)fold");
  private static final Pattern TABLET =
      Pattern.compile("(?i)ipad|tab(let)?(?![a-z])|pad(?![a-z])|surface");
  private static final int LONG_SIDE = 920;

  static WindowSize of(String deviceName, boolean landscape) {
    int across = 540;
    if (FOLD.matcher(deviceName).find()) {
      across = 880;
    } else if (TABLET.matcher(deviceName).find()) {
      across = 780;
    }
    return landscape ? new WindowSize(LONG_SIDE, across) : new WindowSize(across, LONG_SIDE);
  }
}
