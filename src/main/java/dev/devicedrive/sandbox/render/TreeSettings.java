package dev.devicedrive.sandbox.render;

/**
 * The driver's settings that shape a page source.
 *
 * @param maxDepth how many levels below the root are reported
 * @param systemAlerts whether iOS reports a system alert, in place of the app beneath it
 * @param visibility whether iOS reports {@code visible}
 */
public record TreeSettings(int maxDepth, boolean systemAlerts, boolean visibility) {
  /** UiAutomator2's {@code snapshotMaxDepth} until it is set. */
  public static final int ANDROID_DEPTH = 70;

  /** XCUITest's {@code snapshotMaxDepth} until it is set. */
  public static final int IOS_DEPTH = 50;
}
