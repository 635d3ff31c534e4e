package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Presses a key, a chord or one of the phone's buttons. */
public record KeyStep(Keystroke key) implements Step.WithoutTarget {
  private static final Set<Keystroke> SYSTEM_KEYS =
      Set.of(Key.HOME, Key.APP_SWITCH, Key.POWER, Key.VOLUME_UP, Key.VOLUME_DOWN);

  static KeyStep parse(Fields fields) {
    return new KeyStep(Chord.parse(fields.requiredText("text")));
  }

  @Override
  public Action action() {
    return Action.KEY;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.ENTERS_TEXT), List.of())
        .withIf(SYSTEM_KEYS.contains(key), Trait.LEAVES_APP);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
