package dev.devicedrive.sandbox.device;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.app.Shop;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The installed apps and the settings of the phones, in the shapes that the real drivers use. */
public final class DeviceFacts {
  private static final String ZONE = "America/New_York";

  static final List<String> USER_PACKAGES = List.of(Shop.APP_ID, "io.appium.settings");
  static final List<String> SYSTEM_PACKAGES =
      List.of(
          "android",
          "com.android.launcher3",
          "com.android.settings",
          "com.android.systemui",
          "com.google.android.permissioncontroller");

  static Map<String, String> properties(String locale) {
    return Map.of(
        "persist.sys.locale",
        locale.replace('_', '-'),
        "persist.sys.timezone",
        ZONE,
        "ro.build.version.release",
        "14",
        "ro.build.version.sdk",
        "34",
        "ro.product.locale",
        "en-US",
        "ro.product.model",
        "Pixel 8");
  }

  static Map<String, String> settings(String locale) {
    return Map.of("system time_12_24", "12", "system system_locales", locale.replace('_', '-'));
  }

  private static final Map<String, String> IOS_SYSTEM_APPS =
      Map.of("com.apple.Preferences", "Settings", "com.apple.mobilecal", "Calendar");

  private DeviceFacts() {}

  public static JsonNode androidApps(int user) {
    if (user != 0) {
      throw new DeviceFault("Error: user " + user + " does not exist");
    }
    ObjectNode json = Json.object();
    Stream.concat(USER_PACKAGES.stream(), SYSTEM_PACKAGES.stream())
        .forEach(name -> json.putObject(name).put("packageName", name).put("versionCode", "1"));
    return json;
  }

  public static JsonNode iosApps(String type) {
    if (!type.equals("User") && !type.equals("System")) {
      throw new DeviceFault("applicationType must be User or System");
    }
    ObjectNode json = Json.object();
    new TreeMap<>(type.equals("User") ? Map.of(Shop.APP_ID, Shop.NAME) : IOS_SYSTEM_APPS)
        .forEach(
            (id, name) ->
                json.putObject(id)
                    .put("CFBundleIdentifier", id)
                    .put("CFBundleDisplayName", name)
                    .put("CFBundleName", name)
                    .put("CFBundleVersion", "1")
                    .put("ApplicationType", type)
                    .put("UIFileSharingEnabled", id.equals(Shop.APP_ID)));
    return json;
  }

  public static JsonNode androidInfo(String locale) {
    return Json.object()
        .put("apiVersion", "34")
        .put("platformVersion", "14")
        .put("manufacturer", "Simulated")
        .put("model", "Pixel 8")
        .put("realDisplaySize", "1080x2400")
        .put("displayDensity", 400)
        .put("locale", locale)
        .put("timeZone", ZONE)
        .put("simulated", true);
  }

  public static JsonNode iosInfo(String locale, boolean dark) {
    return Json.object()
        .put("name", "iPhone 14")
        .put("model", "iPhone")
        .put("isSimulator", false)
        .put("userInterfaceStyle", dark ? "dark" : "light")
        .put("currentLocale", locale)
        .put("timeZone", ZONE)
        .put("simulated", true);
  }

  public static JsonNode activeApp(ScreenState screenState) {
    ObjectNode json =
        Json.object().put("bundleId", screenState.foreground()).put("name", "").put("pid", 4242);
    json.putObject("processArguments").putArray("args");
    return json;
  }

  public static String activity(ScreenState screenState) {
    if (screenState.has(Shop.Quirk.SYSTEM)) {
      return "com.android.permissioncontroller.permission.ui.GrantPermissionsActivity";
    }
    return screenState.home() ? ".Launcher" : ".MainActivity";
  }
}
