package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a text of the screen in a variable.
 *
 * @param target without one, the pattern is looked for in every text that the app shows
 * @param pattern its first group is the value, or with no group, all that it matches
 */
public record ReadStep(
    Optional<Target> target, String name, Optional<ExpectedText> pattern, Duration timeout)
    implements Step.WithOptionalTarget {
  public static final int DEFAULT_MILLIS = 5000;

  static ReadStep parse(Fields fields) {
    Optional<Target> target = TargetJson.parse(fields);
    Optional<ExpectedText> pattern =
        fields.text("pattern").map(given -> new ExpectedText(given, ExpectedText.Match.PATTERN));
    if (target.isEmpty() && pattern.isEmpty()) {
      throw Failure.badInput(
          "read needs a target or a pattern.",
          "Give ref or target, or a pattern such as \"Order (\\\\d+)\".");
    }
    String name = Variables.checkedName("\"as\"", fields.requiredText("as"));
    if (name.equals(Variables.UNIQUE)) {
      throw Failure.badInput(
          "\"as\" is unique, which always has its own value.", "Choose another name.");
    }
    return new ReadStep(
        target,
        name,
        pattern,
        Duration.ofMillis(fields.integer("timeoutMs", 0, Limits.WAIT_MILLIS, DEFAULT_MILLIS)));
  }

  @Override
  public Action action() {
    return Action.READ;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.ONLY_LOOKS), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
