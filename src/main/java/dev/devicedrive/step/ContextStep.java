package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Switches between an app and its web views. With no name, it lists them. */
public record ContextStep(Optional<String> name) implements Step.WithoutTarget {

  static ContextStep parse(Fields fields) {
    return new ContextStep(fields.text("text"));
  }

  @Override
  public Action action() {
    return Action.CONTEXT;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
