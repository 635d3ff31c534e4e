package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Fields;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.session.SessionPlan;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Updates session start arguments stored in format 1, which had no {@code reset}. */
public final class FormatOneMigration {
  private static final Pattern BROWSER =
      Pattern.compile(
          "com\\.android\\.chrome|com\\.(android|brave|opera|vivaldi|yandex|mi|huawei|kiwibrowser)\\.browser.*|com\\.duckduckgo\\..*"
              + "|(com\\.chrome|org\\.chromium|com\\.google\\.chrome|org\\.mozilla)\\..*"
              + "|com\\.apple\\.mobilesafari|com\\.sec\\.android\\.app\\.sbrowser|com\\.microsoft\\.emmx");

  private FormatOneMigration() {}

  /**
   * Adds {@code reset} if it is missing. Format 1 let the driver erase the app's data, and the
   * steps rely on that. A browser's data is the user's own, and is kept.
   */
  public static ObjectNode withReset(ObjectNode start) {
    if (start.has("reset")) {
      return start;
    }
    Capabilities asked =
        Capabilities.asked(
            SessionPlan.forReplay(new Fields(AppChoice.withAnyApp(start)), "", "").request());
    List<String> apps =
        Stream.of("app", "appPackage", "bundleId")
            .flatMap(name -> asked.text(name).stream())
            .toList();
    boolean browser =
        asked.text("browserName").isPresent() || apps.stream().anyMatch(BROWSER.asMatchPredicate());
    boolean reset = !apps.isEmpty() && !browser && !asked.is("noReset", true);
    ObjectNode updated = start.deepCopy().put("reset", reset);
    // A real iPhone cannot erase an app that it does not install. Format 1 tests ran anyway, so
    // this capability leaves the reset to the driver, as it was then.
    boolean byBundleId = !asked.has("appPackage") && apps.stream().allMatch(AppLaunch::isId);
    if (reset && byBundleId && !asked.has("noReset")) {
      updated.withObjectProperty("capabilities").put("appium:noReset", false);
    }
    return updated;
  }
}
