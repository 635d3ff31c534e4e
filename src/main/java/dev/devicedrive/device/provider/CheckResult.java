package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * The result of one of {@code doctor}'s checks. {@code fix} is empty where there is nothing to do.
 */
public record CheckResult(Verdict verdict, String subject, String detail, String fix) {
  /** What is {@link #OFF} is not set up, which is no fault. */
  public enum Verdict {
    OK,
    OFF,
    FAIL
  }

  public static CheckResult ok(String subject, String detail) {
    return new CheckResult(Verdict.OK, subject, detail, "");
  }

  /**
   * Runs a check. A {@link Failure} becomes a failed result, whose fix is the failure's next step.
   */
  public static CheckResult of(String subject, Supplier<CheckResult> check) {
    try {
      return check.get();
    } catch (Failure failure) {
      return new CheckResult(Verdict.FAIL, subject, failure.getMessage(), failure.next());
    }
  }

  public String line() {
    String word = verdict == Verdict.FAIL ? "FAIL" : verdict.name().toLowerCase(Locale.ROOT);
    String advice = fix.isEmpty() || verdict != Verdict.FAIL ? fix : "Fix: " + fix;
    return "%-4s  %-11s  %s"
        .formatted(word, subject, (detail + " " + advice).replaceAll("\\s+", " ").strip());
  }
}
