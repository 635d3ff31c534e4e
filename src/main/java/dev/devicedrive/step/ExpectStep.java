package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.ExpectedText.Match;
import dev.devicedrive.screen.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Waits for something to be true of the screen, and fails if it does not come true in time.
 *
 * @param text what the target's label or value must have; with no target, any text that the app
 *     shows. If it is empty, a field must be empty too
 * @param count how many matches must be in that state
 * @param url what the page's address must have. Alone, it is what {@code gone} is about
 */
public record ExpectStep(
    Optional<Target> target,
    Condition condition,
    Optional<ExpectedText> text,
    Optional<Integer> count,
    Optional<ExpectedText> url,
    Optional<Duration> givenTimeout)
    implements Step.WithOptionalTarget {
  /** The values of {@code state}. */
  public enum Condition {
    VISIBLE,
    GONE,
    CHECKED,
    UNCHECKED,
    ENABLED,
    DISABLED,
    EMPTY,
    /** About the logs, and not the screen. */
    NO_PROBLEMS
  }

  static ExpectStep parse(Fields fields) {
    Optional<Target> target = TargetJson.parse(fields);
    Condition condition = fields.choice("state", Condition.class).orElse(Condition.VISIBLE);
    Match match = fields.choice("match", Match.class).orElse(Match.WORDS);
    Optional<ExpectedText> text =
        fields
            .verbatim("text")
            .map(given -> new ExpectedText(given.strip(), match))
            .filter(given -> !given.text().isEmpty() || target.isPresent());
    Optional<ExpectedText> url = fields.text("url").map(given -> new ExpectedText(given, match));
    Optional<Integer> count = fields.number("count", 0, Integer.MAX_VALUE).map(Long::intValue);

    boolean aboutPresence = condition == Condition.VISIBLE || condition == Condition.GONE;
    boolean aboutAddress = url.isPresent() && count.isEmpty();
    if (condition == Condition.NO_PROBLEMS) {
      if (Stream.of(target, text, url, count).anyMatch(Optional::isPresent)) {
        throw Failure.badInput(
            "noProblems is about the whole app, and takes no target, text, url or count.",
            "Check those in an expect step of their own.");
      }
    } else if (target.isEmpty() && !(aboutPresence && (text.isPresent() || aboutAddress))) {
      throw Failure.badInput(
          "expect needs a target.",
          "Give ref or target; text alone looks for those words anywhere on the screen.");
    }
    if (fields.text("text").isEmpty()
        && url.isEmpty()
        && (match == Match.CONTAINS || match == Match.PATTERN)) {
      throw Failure.badInput(
          "match applies to text and url, and a target is always a whole label or id.",
          "Give the piece or the pattern as text.");
    }
    if (count.isPresent() && condition == Condition.GONE && count.get() > 0) {
      throw Failure.badInput("gone means a count of 0.", "Give either count or that state.");
    }
    if (count.equals(Optional.of(0)) && aboutPresence) {
      condition = Condition.GONE;
      count = Optional.empty();
    }
    return new ExpectStep(
        target,
        condition,
        text,
        count,
        url,
        fields.number("timeoutMs", 0, Limits.WAIT_MILLIS).map(Duration::ofMillis));
  }

  public static boolean isNoProblems(Step step) {
    return step instanceof ExpectStep expect && expect.condition == Condition.NO_PROBLEMS;
  }

  /** Whether the step is about the page's address and nothing else. */
  public boolean isOnlyAboutUrl() {
    return url.isPresent() && target.isEmpty() && text.isEmpty();
  }

  /** Whether it says only what one target holds, so that an empty text can mean an empty target. */
  public boolean isOnlyAboutContent() {
    return target.isPresent()
        && count.isEmpty()
        && (condition == Condition.VISIBLE || condition == Condition.EMPTY)
        && text.filter(given -> given.match() == Match.WORDS || given.match() == Match.EXACT)
            .isPresent();
  }

  /** Whether it asserts that something is not there, which any other screen would satisfy. */
  public boolean assertsAbsence() {
    return condition == Condition.GONE || count.equals(Optional.of(0));
  }

  @Override
  public Action action() {
    return Action.EXPECT;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.ONLY_LOOKS), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }

  public Duration timeout() {
    return givenTimeout.orElse(Duration.ofSeconds(5));
  }
}
