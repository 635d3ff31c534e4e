package dev.devicedrive.device.liveview;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import java.util.Optional;

/** The values of {@code DEVICE_DRIVE_BROWSER}. */
public enum BrowserChoice {
  CHROME,
  SAFARI,
  FIREFOX,
  DEFAULT;

  public static final String SETTING = "DEVICE_DRIVE_BROWSER";

  /** The user's choice; empty where the setting names none of these. */
  public static Optional<BrowserChoice> chosen(Settings settings) {
    return Spelling.constant(BrowserChoice.class, settings.get(SETTING).orElse("chrome"));
  }
}
