package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.List;
import java.util.stream.Collectors;

/** The ways in which choosing an option is refused. */
public final class ChoiceFailures {
  private static final int OPTIONS_NAMED = 40;

  private ChoiceFailures() {}

  /** {@code names} are the options that there are. */
  public static Failure noOption(String option, List<String> names) {
    String named =
        names.stream()
            .limit(OPTIONS_NAMED)
            .map(name -> Json.quote(Texts.shorten(name, 60)))
            .collect(Collectors.joining(", "));
    int more = names.size() - OPTIONS_NAMED;
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no option " + Json.quote(option) + ".",
        names.isEmpty()
            ? "It is empty; its options may still be loading."
            : "Choose one of " + named + (more > 0 ? " and " + more + " more." : "."));
  }

  public static Failure singleChoice() {
    return Failure.badInput(
        "Only a multi-select can have an option removed.", "Select another option instead.");
  }
}
