package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Waits for something to be true of the screen, and fails if it does not come true in time.
 *
 * @param text what the target's label or value must contain; with no target, any element's
 */
public record ExpectStep(
    Optional<Target> target,
    Condition condition,
    Optional<String> text,
    Optional<Duration> givenTimeout)
    implements Step.WithOptionalTarget {

  /** The values of {@code state}. */
  public enum Condition {
    VISIBLE,
    GONE,
    CHECKED,
    UNCHECKED,
    ENABLED,
    DISABLED
  }

  static ExpectStep parse(Fields fields) {
    Optional<Target> target = TargetJson.parse(fields);
    Condition condition = fields.choice("state", Condition.class).orElse(Condition.VISIBLE);
    Optional<String> text = fields.text("text");
    boolean aboutPresence = condition == Condition.VISIBLE || condition == Condition.GONE;
    if (target.isEmpty() && (text.isEmpty() || !aboutPresence)) {
      throw Failure.badInput(
          "expect needs a target.",
          "Give ref or target; text alone looks for those words anywhere on the screen.");
    }
    return new ExpectStep(
        target,
        condition,
        text,
        fields.number("timeoutMs", 0, Limits.WAIT_MILLIS).map(Duration::ofMillis));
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
