package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stands for the steps of a saved test. They are played as steps of their own, so it sends nothing
 * itself.
 *
 * @param with variables that only those steps see
 */
public record UseStep(String test, Map<String, String> with) implements Step.WithoutTarget {
  static UseStep parse(Fields fields) {
    return new UseStep(
        fields.requiredText("text"),
        Variables.parse("\"with\"", fields.object("with").orElseGet(Json::object)));
  }

  @Override
  public Action action() {
    return Action.USE;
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
