package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Fields;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.session.SessionPlan;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Brings a start that was stored in format 1, which had no {@code reset}, up to date. */
public final class FormatOneMigration {
  private static final Pattern BROWSER =
      Pattern.compile(
          "com\\.android\\.chrome|com\\.(android|brave|opera|vivaldi|yandex|mi|huawei|kiwibrowser)\\.browser.*|com\\.duckduckgo\\..*"
              + "|(com\\.chrome|org\\.chromium|com\\.google\\.chrome|org\\.mozilla)\\..*"
              + "|com\\.apple\\.mobilesafari|com\\.sec\\.android\\.app\\.sbrowser|com\\.microsoft\\.emmx");

  private FormatOneMigration() {}

  /**
   * Such a start left the driver to erase the app's data, and its steps rely on that. A browser's
   * data is the user's own, and is kept.
   */
  public static ObjectNode withReset(ObjectNode start) {
    if (start.has("reset")) {
      return start;
    }
    Capabilities asked =
        Capabilities.asked(SessionPlan.forReplay(new Fields(start), "", "").request());
    List<String> apps =
        Stream.of("app", "appPackage", "bundleId")
            .flatMap(name -> asked.text(name).stream())
            .toList();
    boolean browser =
        asked.text("browserName").isPresent() || apps.stream().anyMatch(BROWSER.asMatchPredicate());
    boolean reset = !apps.isEmpty() && !browser && !asked.is("noReset", true);
    ObjectNode updated = start.deepCopy().put("reset", reset);
    // A real iPhone cannot erase an app that it does not install. The test ran all the same, and
    // this capability leaves it to the driver again.
    boolean byBundleId = !asked.has("appPackage") && apps.stream().allMatch(AppLaunch::isId);
    if (reset && byBundleId && !asked.has("noReset")) {
      updated.withObjectProperty("capabilities").put("appium:noReset", false);
    }
    return updated;
  }
}
