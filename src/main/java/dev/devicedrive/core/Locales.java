package dev.devicedrive.core;

import java.util.Locale;
import java.util.Optional;

/** Reads the name of a locale. */
public final class Locales {
  private Locales() {}

  /**
   * Reads {@code en-US}, Java's {@code zh_CN_#Hans} and Apple's {@code th_TH@calendar=buddhist}.
   */
  public static Optional<Locale> parse(String text) {
    String tag =
        text.strip()
            .split("@", 2)[0]
            .replaceFirst("^(\\w+?)_(\\w*?)_#([A-Z][a-z]{3})(?![a-z])", "$1_$3_$2")
            .replaceAll("[_#-]+", "-");
    return Optional.of(Locale.forLanguageTag(tag))
        .filter(locale -> locale.getLanguage().matches("[a-z]{2,3}"));
  }

  /** As in {@code de_DE} and {@code zh-Hant_TW}. */
  public static String forApple(Locale locale) {
    return locale.toLanguageTag().replaceFirst("-([A-Z]{2}|\\d{3})$", "_$1");
  }
}
