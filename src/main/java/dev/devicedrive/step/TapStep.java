package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Taps its target.
 *
 * @param state with it, a switch or a box is tapped only if need be, and must end in that state
 */
public record TapStep(Target target, Optional<CheckState> state) implements Step.WithTarget {

  public TapStep(Target target) {
    this(target, Optional.empty());
  }

  static TapStep parse(Fields fields) {
    return new TapStep(TargetJson.required(fields), fields.choice("state", CheckState.class));
  }

  @Override
  public Action action() {
    return Action.TAP;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN), List.of())
        .withIf(state.isEmpty(), Trait.EXPECTS_CHANGE);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
