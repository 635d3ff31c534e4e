package dev.devicedrive.device.provider;

import tools.jackson.databind.node.ObjectNode;

/** The capabilities that make Kobiton's page source say what a driver's own would. */
public final class KobitonSource {
  private KobitonSource() {}

  /**
   * Asks for the system's windows, which hold its prompts, and on iOS for {@code visible}, without
   * which a hidden control looks like any other. Appium's own drivers need neither.
   */
  public static Capabilities complete(Capabilities wanted) {
    if (isBasicAppium(wanted.toJson())) {
      return wanted;
    }
    Capabilities withPrompts = wanted.withDefault("kobiton:includeSystemWindows", true);
    return wanted.text("platformName").filter("android"::equalsIgnoreCase).isPresent()
        ? withPrompts
        : withPrompts.withDefault("kobiton:includeVisible", true);
  }

  /** Whether these capabilities choose Appium in place of Kobiton's own server. */
  public static boolean isBasicAppium(ObjectNode capabilities) {
    return capabilities.path("kobiton:runtime").asString("").equalsIgnoreCase("appium");
  }
}
