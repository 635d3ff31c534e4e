package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Turns dark mode on or off. */
public record SetAppearanceStep(Appearance appearance) implements Step.WithoutTarget {
  /** The system's colour scheme. */
  public enum Appearance {
    DARK,
    LIGHT
  }

  static SetAppearanceStep parse(Fields fields) {
    return new SetAppearanceStep(
        fields.choice("text", Appearance.class).orElseThrow(() -> Fields.missing("text")));
  }

  @Override
  public Action action() {
    return Action.SET_APPEARANCE;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.MOVES_VIEW), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
