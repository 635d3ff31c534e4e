package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.CapabilityNames;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.provider.StartRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What chromedriver is asked for. The browser runs with the user's rights, so of a caller's
 * capabilities only those known to be harmless get through.
 */
final class ChromeOptions {
  private static final String OPTIONS = "goog:chromeOptions";
  private static final String EMULATION = "mobileEmulation";
  private static final String PROMPTS = "unhandledPromptBehavior";
  private static final List<String> PASSED_ON =
      List.of("acceptInsecureCerts", "pageLoadStrategy", "timeouts");

  /**
   * Capabilities that are ignored. They describe a phone or a cloud session, and are still there
   * when a test recorded on one is run on Chrome.
   */
  private static final Set<String> IGNORED =
      Set.of(
          "automationName",
          "browserName",
          "deviceName",
          "fullReset",
          "newCommandTimeout",
          "noReset",
          "platformName",
          "platformVersion",
          "sessionDescription",
          "sessionName",
          "udid");

  /** No --remote-debugging-pipe: with it, chromedriver waits a minute for a Chrome that died. */
  private static final List<String> FLAGS =
      List.of(
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-sync",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-dev-shm-usage",
          // A page that is granted the camera or the microphone must not get the user's own.
          "--use-fake-device-for-media-stream",
          // Work of Chrome's own, which would compete with the first steps.
          "--disable-extensions",
          "--disable-component-extensions-with-background-pages",
          "--disable-field-trial-config",
          "--disable-breakpad",
          "--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
              + "Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,"
              // Desktop Chrome would go back a page at any swipe to the right.
              + "OverscrollHistoryNavigation");

  private static final int BLOCK_ALL_DOWNLOADS = 3;
  private static final int OPEN_STARTUP_URLS = 4;

  private final EmulatedDevice emulation;
  private final ObjectNode passedOn = Json.object();
  private final ObjectNode mobileEmulation;
  private final @Nullable Locale locale;

  /**
   * @throws Failure naming each capability that Chrome may not be given
   */
  ChromeOptions(EmulatedDevice emulation, StartRequest request) {
    this.emulation = emulation;
    this.locale = request.locale();
    this.mobileEmulation = emulation.toJson();
    String udid = emulation.device().udid();
    Capabilities asked = Capabilities.asked(request).pinned("udid", udid, udid);
    if (asked.text("app").isPresent()
        || !asked.text("browserName").orElse("chrome").matches("(?i)chrome|chromium")) {
      throw Failure.badInput(
          udid + " is Chrome: it runs no app and no other browser.",
          "Leave out app and browserName and pass url, or choose a phone from listDevices.");
    }
    List<String> refused = new ArrayList<>();
    asked.toJson().forEachEntry((name, value) -> admit(name, value, refused));
    if (!refused.isEmpty()) {
      throw Failure.badInput(
          "The chrome provider does not let a caller set %s."
              .formatted(Texts.shorten(String.join(", ", refused), 300)),
          "Use only %s and %s.%s. For more, run your own chromedriver as DEVICE_DRIVE_WEBDRIVER_URL."
              .formatted(String.join(", ", PASSED_ON), OPTIONS, EMULATION));
    }
  }

  ObjectNode toJson(ChromeTempFolder tempFolder, boolean visible, boolean root) {
    ObjectNode json = passedOn.deepCopy().put("browserName", "chrome").put(PROMPTS, "ignore");
    ObjectNode options = json.putObject(OPTIONS).set(EMULATION, mobileEmulation);
    json.putObject("goog:loggingPrefs").put("browser", "ALL").put("performance", "ALL");
    options.putObject("perfLoggingPrefs").put("enablePage", false);
    ArrayNode args = options.putArray("args");
    args.add(visible ? emulation.windowFlag() : "--headless=new");
    FLAGS.forEach(args::add);
    args.add(tempFolder.profileFlag());
    if (root) {
      args.add("--no-sandbox");
    }
    // The offer to save a password, and the warning about a leaked one, take the page's input.
    options
        .putObject("prefs")
        .put("download_restrictions", BLOCK_ALL_DOWNLOADS)
        .put("credentials_enable_service", false)
        .put("profile.password_manager_leak_detection", false)
        // With a profile folder of ours, Chrome would start on its search engine's new-tab page.
        .put("session.restore_on_startup", OPEN_STARTUP_URLS)
        .putArray("session.startup_urls")
        .add("about:blank");
    if (locale != null) {
      StartLocale.addTo(options, locale);
    }
    return json;
  }

  private void admit(String name, JsonNode value, List<String> refused) {
    String bare = CapabilityNames.bare(name);
    if (PASSED_ON.contains(name)) {
      passedOn.set(name, value);
    } else if ((name.equals(OPTIONS) || bare.equals("chromeOptions")) && value.isObject()) {
      value.forEachEntry(
          (option, setting) -> {
            if (option.equals(EMULATION) && setting instanceof ObjectNode emulated) {
              emulate(emulated);
            } else {
              refused.add(OPTIONS + "." + option);
            }
          });
    } else if (!IGNORED.contains(bare)
        && !(name.equals(PROMPTS) && value.asString("").equals("ignore"))) {
      refused.add(bare);
    }
  }

  /** chromedriver accepts {@code deviceName} only with no other emulation setting beside it. */
  private void emulate(ObjectNode wanted) {
    if (wanted.has("deviceName")) {
      mobileEmulation.removeAll();
    }
    mobileEmulation.setAll(wanted);
  }
}
