package dev.devicedrive.server.doctor;

import dev.devicedrive.core.Failure;
import java.util.Locale;

/** The result of one check. {@code fix} is empty where there is nothing to do. */
public record CheckResult(Verdict verdict, String subject, String detail, String fix) {
  /** What is {@link #OFF} is not set up, which is no fault. */
  public enum Verdict {
    OK,
    OFF,
    FAIL
  }

  static CheckResult ok(String subject, String detail) {
    return new CheckResult(Verdict.OK, subject, detail, "");
  }

  static CheckResult failed(String subject, Failure failure) {
    return new CheckResult(Verdict.FAIL, subject, failure.getMessage(), failure.next());
  }

  public String line() {
    String word = verdict == Verdict.FAIL ? "FAIL" : verdict.name().toLowerCase(Locale.ROOT);
    String advice = fix.isEmpty() || verdict != Verdict.FAIL ? fix : "Fix: " + fix;
    return "%-4s  %-11s  %s"
        .formatted(word, subject, (detail + " " + advice).replaceAll("\\s+", " ").strip());
  }
}
