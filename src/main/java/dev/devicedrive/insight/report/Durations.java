package dev.devicedrive.insight.report;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Lengths of time and moments, as people read them. */
final class Durations {
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Durations() {}

  static String of(long millis) {
    if (millis < 1000) {
      return Math.max(0, millis) + " ms";
    }
    long seconds = millis / 1000;
    if (seconds < 60) {
      return seconds + "." + millis % 1000 / 100 + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds % 3600 / 60 + " min";
  }

  static String between(Instant start, Instant end) {
    return of(Duration.between(start, end).toMillis());
  }

  static String moment(Instant instant) {
    return MOMENT.format(instant);
  }
}
