package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Sets the capabilities that keep or erase an app's data when a session starts on a phone. By
 * default Appium's drivers erase the app's data, and chromedriver erases Chrome's.
 */
public final class AppLaunch {
  public static final Pattern ID = Pattern.compile("[A-Za-z][\\w-]*(\\.[\\w-]+)+");

  /** {@code Shop.app} is a simulator's build, while {@code com.example.app} is an id. */
  public static final Pattern FILE_NAME =
      Pattern.compile("(?i).*\\.(apks?|aab|ipa|zip)|[^.]+\\.app");

  /** The two forms of a real device's udid. A simulator's is a UUID. */
  private static final Pattern REAL_IPHONE =
      Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{16}|\\p{XDigit}{40}");

  private AppLaunch() {}

  /** Whether this {@code app} has the form of a package name or a bundle id. */
  public static boolean isId(String app) {
    return ID.matcher(app).matches() && !FILE_NAME.matcher(app).matches();
  }

  public static boolean isIos(Capabilities wanted) {
    return wanted
        .text("platformName")
        .flatMap(AppPlatform::named)
        .equals(Optional.of(Platform.IOS));
  }

  public static boolean isRealIphone(String udid) {
    return REAL_IPHONE.matcher(udid).matches();
  }

  /** Whether the platform is Android or iOS, or could be by the server's own defaults. */
  public static boolean mayBePhone(Capabilities wanted) {
    return wanted.has("platformName")
        ? isIos(wanted) || wanted.text("platformName").orElse("").equalsIgnoreCase("android")
        : wanted.text("browserName").orElse("chrome").matches("(?i)chrome|safari");
  }

  /**
   * Moves an installed app's id from {@code app} to {@code bundleId} or {@code appPackage}, and
   * sets the capabilities that keep or erase its data.
   *
   * @param files resolves the name of a user's file, which wins over an app of that id
   */
  public static Capabilities prepare(
      Capabilities asked, boolean reset, Function<String, Path> files) {
    if (!mayBePhone(asked)) {
      return asked;
    }
    Capabilities wanted =
        asked
            .text("app")
            .filter(app -> isId(app) && !Files.exists(files.apply(app)))
            .map(id -> asked.without("app").with(isIos(asked) ? "bundleId" : "appPackage", id))
            .orElse(asked);
    if (wanted.text("app").isPresent()) {
      wanted = wanted.withDefault("enforceAppInstall", true);
    }
    if (reset) {
      return erasing(wanted);
    }
    return wanted.is("noReset", false) || wanted.is("fullReset", true) ? wanted : keeping(wanted);
  }

  /**
   * Refuses a {@code reset} that the device would silently ignore. If the caller set {@code
   * noReset}, the driver decides.
   */
  public static void requireErasable(Capabilities asked, String udid) {
    boolean installs = asked.text("app").filter(app -> !isId(app)).isPresent();
    if (isIos(asked) && isRealIphone(udid) && !installs && !asked.has("noReset")) {
      throw Failure.unsupported(
          "A real iPhone erases an app's data only when the app is installed anew. No session is open.",
          "Give the build as app, or leave reset out.");
    }
  }

  private static Capabilities keeping(Capabilities wanted) {
    Capabilities kept = wanted.withDefault("noReset", true).withDefault("fullReset", false);
    if (wanted.text("browserName").isEmpty()) {
      // Under noReset a driver leaves a running app as it finds it.
      return wanted.is("dontStopAppOnReset", true)
          ? kept
          : kept.withDefault("forceAppLaunch", true);
    }
    return isIos(wanted)
        ? kept
        : kept.withDefaultIn("chromeOptions", "androidKeepAppDataDir", true);
  }

  private static Capabilities erasing(Capabilities wanted) {
    if (wanted.is("noReset", true)) {
      throw Failure.badInput(
          "reset asks to erase the app's data, and noReset, among your capabilities or a Grid slot's, to keep it.",
          "Leave one of them out. In a saved test, set start.reset to false.");
    }
    requireErasable(wanted, wanted.text("udid").orElse(""));
    return wanted.withDefault("noReset", false);
  }
}
