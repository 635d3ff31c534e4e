package dev.devicedrive.device.provider.local;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Appium driver for each platform, with the version that we install. */
enum AppiumDriverPin {
  ANDROID("Android", "UiAutomator2", "8.7.0"),
  IOS("iOS", "XCUITest", "12.13.1");

  /** Appium 3 runs on every Node that Appium 4 runs on, and on older ones too. */
  static final String APPIUM_VERSION = "3.9.0";

  final String platformName;
  final String automationName;
  final String version;

  AppiumDriverPin(String platformName, String automationName, String version) {
    this.platformName = platformName;
    this.automationName = automationName;
    this.version = version;
  }

  /** Whether the pinned versions run on the Node that printed this version. */
  static boolean fitsNode(String version) {
    Matcher numbers = Pattern.compile("v(\\d{1,4})\\.(\\d{1,4})\\..*").matcher(version);
    if (!numbers.matches()) {
      return false;
    }
    int major = Integer.parseInt(numbers.group(1));
    int minor = Integer.parseInt(numbers.group(2));
    return major >= 24 || (major == 22 && minor >= 12) || (major == 20 && minor >= 19);
  }

  /** Its name on Appium's command line. */
  String id() {
    return automationName.toLowerCase(Locale.ROOT);
  }

  List<String> packages() {
    return List.of("appium@" + APPIUM_VERSION, "appium-%s-driver@%s".formatted(id(), version));
  }
}
