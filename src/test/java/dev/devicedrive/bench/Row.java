package dev.devicedrive.bench;

import java.util.Locale;

/** One line of the table. */
record Row(String measure, String result, String target, boolean holds) {
  /** {@code unit} follows both the value and the limit, and {@code detail} only the value. */
  static Row atMost(String measure, double value, double limit, String unit, String detail) {
    String result = number(value) + unit + (detail.isEmpty() ? "" : " (" + detail + ")");
    return new Row(measure, result, number(limit) + unit + " at most", value <= limit);
  }

  /** Compares two times in milliseconds. */
  static Row ratio(String measure, double time, double base, double limit) {
    return atMost(measure, time / base, limit, "×", number(time) + " ms to " + number(base));
  }

  String markdown() {
    return "| %s | %s | %s | %s |\n".formatted(measure, result, target, holds ? "yes" : "**no**");
  }

  static String number(double value) {
    String digits = value >= 50 ? "%,.0f" : value >= 5 ? "%.1f" : "%.2f";
    return String.format(Locale.ROOT, digits, value).replaceAll("\\.0+$|(?<=\\.\\d)0$", "");
  }
}
