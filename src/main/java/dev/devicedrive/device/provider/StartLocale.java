package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Locales;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The {@code locale} of a start, as each driver takes it. */
public final class StartLocale {
  /**
   * Added to the granted capabilities: the phone's locale before the session, as a language tag.
   */
  public static final String BEFORE = "deviceDrive:localeBefore";

  private static final String CHROME_OPTIONS = "goog:chromeOptions";

  private StartLocale() {}

  /** Android's driver ignores a language that comes without a region. */
  public static Locale parse(String text) {
    return Optional.of(text)
        .filter(given -> given.matches("[A-Za-z]{2,3}([-_][A-Za-z]{4})?[-_]([A-Za-z]{2}|\\d{3})"))
        .flatMap(Locales::parse)
        .orElseThrow(
            () ->
                Failure.badInput(
                    "locale must name a language and a region.",
                    "Write it as de-DE or zh-Hant-TW."));
  }

  /** The capabilities with those that set the locale, if there is one. */
  public static Capabilities apply(Capabilities wanted, @Nullable Locale locale) {
    if (locale == null) {
      return wanted;
    }
    if (AppLaunch.isIos(wanted)) {
      if (Stream.of("app", "bundleId", "browserName").noneMatch(wanted::has)
          && AppLaunch.isRealIphone(wanted.text("udid").orElse(""))) {
        throw Failure.unsupported(
            "A real iPhone gives a locale only to the app that the start launches.",
            "Name the app as app.");
      }
      return onPhone(wanted, locale);
    }
    if (wanted.text("platformName").orElse("").equalsIgnoreCase("android")) {
      return onPhone(wanted, locale);
    }
    if (!wanted.has("browserName")) {
      throw Failure.badInput(
          "Each platform takes a locale in its own way, and this start names none.",
          "Add platformName or browserName.");
    }
    if (!wanted.text("browserName").orElse("").matches("(?i)chrome|chromium")) {
      throw Failure.unsupported(
          "Of desktop browsers, only Chrome can be given a locale.",
          "Leave locale out, and set the browser's own capability.");
    }
    ObjectNode options =
        wanted
            .toJson()
            .path(CHROME_OPTIONS)
            .asObjectOpt()
            .map(ObjectNode::deepCopy)
            .orElseGet(Json::object);
    addTo(options, locale);
    return wanted.with(CHROME_OPTIONS, options);
  }

  /** Sets the language in Chrome's options. */
  public static void addTo(ObjectNode chromeOptions, Locale locale) {
    String languages = locale.toLanguageTag() + "," + locale.getLanguage();
    chromeOptions.withArrayProperty("args").add("--accept-lang=" + languages);
    chromeOptions.withObjectProperty("prefs").put("intl.accept_languages", languages);
  }

  /** As {@link #apply}, where the capabilities are known to be a phone's. */
  public static Capabilities onPhone(Capabilities wanted, Locale locale) {
    String script = locale.getScript();
    if (AppLaunch.isIos(wanted)) {
      return wanted
          .with(
              "language",
              script.isEmpty() ? locale.getLanguage() : locale.getLanguage() + "-" + script)
          .with("locale", Locales.forApple(locale));
    }
    return wanted
        .with("language", locale.getLanguage())
        .with("locale", locale.getCountry())
        .without("localeScript")
        .withDefault("localeScript", script);
  }
}
