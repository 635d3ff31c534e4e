package dev.devicedrive.core.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Spelling;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code run.json}: one replay of some tests on some devices. What could not be known is null.
 *
 * @param runId the name of its folder
 * @param gitCommit the workspace's commit
 * @param results by test, then by device, both in the order asked
 */
public record RunRecord(
    String runId,
    Instant startedAt,
    Instant endedAt,
    @Nullable String gitCommit,
    boolean ci,
    String jdkVersion,
    List<Result> results) {

  static final int FORMAT_VERSION = 1;

  /** A failure comes before an error, since it is a verdict on the app. */
  public static final Comparator<Status> WORST_FIRST =
      Comparator.comparingInt(
          List.of(Status.FAILED, Status.ERROR, Status.FLAKY, Status.HEALED, Status.PASSED)
              ::indexOf);

  /** How one test went on one device. */
  public enum Status {
    PASSED,
    /** It passed, though a control had changed. */
    HEALED,
    /** It passed only when it was tried again. */
    FLAKY,
    /** The app did not behave as the test says. */
    FAILED,
    /** The test could not be run to a verdict. */
    ERROR;

    @JsonValue
    public String word() {
      return Spelling.snake(this);
    }
  }

  /**
   * One test on one device.
   *
   * @param test its name, with any suite folder: {@code shop/buy}
   * @param row which row of its data, from 1; null for a test without data
   * @param app the app that was asked for
   * @param appVersion the version in a store reference, such as {@code v71}
   * @param durationMs from asking for the device to the end of its session
   * @param sessionId null where no session started
   * @param sessionFolder the name of its folder under {@code .kobiton/sessions/}
   * @param steps how many the test has
   * @param done how many of them succeeded
   * @param skipped a line for each optional step whose target was not there
   * @param otherAttempts where it was tried again, the attempts besides this one, none of which
   *     passed
   * @param problems the most serious that the app had, whether or not they failed the test
   */
  public record Result(
      String test,
      @Nullable Integer row,
      Device device,
      @Nullable RedactedText app,
      @Nullable String appVersion,
      Status status,
      Instant startedAt,
      long durationMs,
      @Nullable String sessionId,
      @Nullable String sessionFolder,
      int steps,
      int done,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RedactedText> skipped,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Result> otherAttempts,
      @Nullable Problem failure,
      List<Repair> repairs,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<AppProblem> problems) {
    public Result {
      require(test, device, status, startedAt, repairs);
      problems = Objects.requireNonNullElse(problems, List.of());
      skipped = Objects.requireNonNullElse(skipped, List.of());
      otherAttempts = Objects.requireNonNullElse(otherAttempts, List.of());
    }

    /** The same attempt as the result of several. */
    public Result after(List<Result> others, Status overall) {
      return new Result(
          test,
          row,
          device,
          app,
          appVersion,
          overall,
          startedAt,
          durationMs,
          sessionId,
          sessionFolder,
          steps,
          done,
          skipped,
          List.copyOf(others),
          failure,
          repairs,
          problems);
    }

    /** The test's name, with its row if it has data. */
    public String title() {
      return title(test, row);
    }

    public static String title(String test, @Nullable Integer row) {
      return row == null ? test : test + " [row " + row + "]";
    }
  }

  /** Where no session started, only the udid is known, and the other texts are empty. */
  public record Device(
      String udid,
      String deviceName,
      String platformName,
      String platformVersion,
      @Nullable Boolean virtual,
      boolean simulated) {
    public Device {
      require(udid, deviceName, platformName, platformVersion);
    }
  }

  /**
   * Why a test did not pass.
   *
   * @param step its number in the test, from 1; null where the fault lies in no step
   * @param line that step's line in the test's file
   * @param iteration the iteration of the session that shows the screen at that time
   * @param error the failure's code
   * @param suggestion the one control that would fit the step, and that was not touched
   * @param screenshot the path of that iteration's screenshot
   */
  public record Problem(
      @Nullable Integer step,
      @Nullable Integer line,
      @Nullable Integer iteration,
      String error,
      RedactedText message,
      RedactedText next,
      @Nullable RedactedText suggestion,
      @Nullable String screenshot) {
    public Problem {
      require(error, message, next);
    }
  }

  /**
   * A control that had changed since the recording, and that the replay still found.
   *
   * @param step its step's number in the test, from 1
   * @param target the target as the test names it
   * @param changes in words, such as {@code label "Sign in" is now "Sign in now"}
   */
  public record Repair(int step, int iteration, RedactedText target, List<RedactedText> changes) {
    public Repair {
      require(target, changes);
    }
  }

  /** Rejects a missing field, so that reading such a file reports it as damaged. */
  public RunRecord {
    require(runId, startedAt, endedAt, jdkVersion, results);
  }

  /** The worst status among the results. */
  public Status status() {
    return results.stream().map(Result::status).min(WORST_FIRST).orElse(Status.ERROR);
  }

  /** How many results have each status, also where none has. */
  public Map<Status, Long> counts() {
    Map<Status, Long> counts = new EnumMap<>(Status.class);
    for (Status status : Status.values()) {
      counts.put(status, results.stream().filter(result -> result.status() == status).count());
    }
    return counts;
  }

  private static void require(Object... fields) {
    for (Object field : fields) {
      Objects.requireNonNull(field, "a field is missing");
    }
  }
}
