package dev.devicedrive.testcase.replay;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Tells an app that failed its test from a test that could not be run. */
final class FailureClassifier {
  static final String FIX_ADVICE =
      "See the screen in the report. If the app is right, edit that step or record the test again.";

  private static final Set<ErrorCode> ABOUT_THE_APP =
      Set.of(
          ErrorCode.NOT_FOUND,
          ErrorCode.AMBIGUOUS,
          ErrorCode.NOT_INTERACTABLE,
          ErrorCode.EXPECTATION_FAILED,
          ErrorCode.APP_CRASHED);

  private FailureClassifier() {}

  /** Whether a step's failure is the app's fault. Not meant for failures outside a step. */
  static boolean blamesApp(Failure failure) {
    return ABOUT_THE_APP.contains(failure.code());
  }

  /** The labels that came nearest to a missing target, as a sentence to add to its message. */
  static String nearestLabels(Failure failure) {
    JsonNode nearest = failure.toJson().path("nearest");
    return nearest.isEmpty()
        ? ""
        : nearest.valueStream().map(Json::compact).collect(joining(", ", " Nearest: ", "."));
  }

  /**
   * The advice for a failed test. A live step's advice mentions refs and the next call, which mean
   * nothing in a test result.
   */
  static String next(Failure failure) {
    if (failure.code() == ErrorCode.OUTCOME_UNKNOWN) {
      return "The step was not sent again. Run the test once more.";
    }
    if (failure.code() == ErrorCode.APP_CRASHED) {
      return "Mend the app. getLogs with this sessionId and the kind crash gives the stack.";
    }
    return blamesApp(failure) ? FIX_ADVICE : failure.next();
  }
}
