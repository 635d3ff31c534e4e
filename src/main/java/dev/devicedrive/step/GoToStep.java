package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Follows the navigation graph to the screen of this name. */
public record GoToStep(String screen) implements Step.WithoutTarget {

  static GoToStep parse(Fields fields) {
    return new GoToStep(fields.requiredText("text"));
  }

  @Override
  public Action action() {
    return Action.GO_TO;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
