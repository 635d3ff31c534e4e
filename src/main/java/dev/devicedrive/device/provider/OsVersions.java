package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Versions of operating systems, compared by their numbers. */
final class OsVersions {
  private static final String NUMBERS = "\\d{1,6}(?:\\.\\d{1,6}){0,3}";
  private static final Pattern VERSION = Pattern.compile(NUMBERS);
  private static final Pattern WANTED =
      Pattern.compile(
          "(?i)(?:android|ios|ipados|v)?\\s*(>=)?\\s*(" + NUMBERS + ")(?:\\.?[*x])?\\s*(\\+)?");

  private OsVersions() {}

  /** {@code 17} and {@code 17.*} accept any 17.x, and {@code 13+} all from 13 on. */
  static Predicate<String> matching(String wanted) {
    if (wanted.isEmpty() || wanted.equals("*")) {
      return version -> true;
    }
    Matcher form = WANTED.matcher(wanted);
    if (!form.matches()) {
      throw Failure.badInput(
          "%s is not a platformVersion.".formatted(Json.quote(wanted)),
          "Write it as 14, 17.2, 17.* or 13+, or leave it out: the newest come first.");
    }
    int[] least = numbers(form.group(2));
    boolean orLater = form.group(1) != null || form.group(3) != null;
    return version -> {
      int[] numbers = numbers(version);
      int order = Arrays.compare(Arrays.copyOf(numbers, least.length), least);
      return numbers.length > 0 && (orLater ? order >= 0 : order == 0);
    };
  }

  /** Oldest first; 17 and 17.0 are equal, and a version without a number is the oldest. */
  static int compare(String first, String second) {
    return Arrays.compare(Arrays.copyOf(numbers(first), 4), Arrays.copyOf(numbers(second), 4));
  }

  static int major(String version) {
    return Arrays.copyOf(numbers(version), 1)[0];
  }

  private static int[] numbers(String version) {
    Matcher found = VERSION.matcher(version);
    return found.find()
        ? Arrays.stream(found.group().split("\\.", -1)).mapToInt(Integer::parseInt).toArray()
        : new int[0];
  }
}
