package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.Locales;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A locale as a device writes it, and what follows from it. */
record DeviceLocale(Locale locale, String keywords) {
  private static final Set<String> RTL_SCRIPTS =
      Set.of("Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa");
  private static final Set<String> RTL_LANGUAGES =
      Set.of(
          "ar", "ckb", "dv", "fa", "he", "iw", "ji", "ks", "lrc", "mzn", "nqo", "ps", "sd", "syr",
          "ug", "ur", "yi");

  /** Where the usual calendar differs between systems and their versions. */
  private static final Set<String> OTHER_CALENDARS = Set.of("AF", "IR", "SA", "TH");

  /** Keeps Apple's keywords, as in {@code th_TH@calendar=buddhist}. */
  static Optional<DeviceLocale> parse(String text) {
    String[] parts = text.strip().split("@", 2);
    return Locales.parse(text)
        .map(locale -> new DeviceLocale(locale, parts.length > 1 ? parts[1] : ""));
  }

  String tag() {
    return locale.stripExtensions().toLanguageTag();
  }

  String direction() {
    boolean rtl =
        locale.getScript().isEmpty()
            ? RTL_LANGUAGES.contains(locale.getLanguage())
            : RTL_SCRIPTS.contains(locale.getScript());
    return rtl ? "rtl" : "ltr";
  }

  /** The calendar that the locale names, in Unicode's spelling. */
  Optional<String> chosenCalendar() {
    return keyword("ca", "calendar").map(name -> name.equals("gregorian") ? "gregory" : name);
  }

  Optional<String> usualCalendar() {
    return OTHER_CALENDARS.contains(locale.getCountry())
        ? Optional.empty()
        : Optional.of("gregory");
  }

  Optional<String> chosenHours() {
    return keyword("hc", "hours").flatMap(DeviceLocale::hours);
  }

  String usualHours() {
    String pattern =
        DateTimeFormatterBuilder.getLocalizedDateTimePattern(
            null, FormatStyle.SHORT, IsoChronology.INSTANCE, locale);
    return pattern.replaceAll("'[^']*'", "").matches(".*[hK].*") ? "12" : "24";
  }

  /** 12 or 24, for one of Unicode's hour cycles. */
  static Optional<String> hours(String cycle) {
    return Optional.ofNullable(
        Map.of("h11", "12", "h12", "12", "h23", "24", "h24", "24").get(cycle));
  }

  private Optional<String> keyword(String unicode, String apple) {
    return Optional.ofNullable(locale.getUnicodeLocaleType(unicode))
        .or(
            () ->
                Pattern.compile("\\b" + apple + "=([\\w-]+)")
                    .matcher(keywords)
                    .results()
                    .map(it -> it.group(1))
                    .findFirst());
  }
}
