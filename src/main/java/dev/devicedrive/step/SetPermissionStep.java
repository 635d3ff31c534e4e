package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Grants or denies a permission to the app under test, or to a browser's pages.
 *
 * @param name a common name, such as {@code camera}, or the platform's own
 */
public record SetPermissionStep(String name, boolean granted) implements Step.WithoutTarget {

  /** Android's driver puts the name on a shell's command line. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.-]{0,200}");

  /** The values of its {@code state}. */
  public enum State {
    GRANTED,
    DENIED
  }

  static SetPermissionStep parse(Fields fields) {
    String name = fields.requiredText("text");
    if (!NAME.matcher(name).matches()) {
      throw Failure.badInput(
          "The text is not the name of one permission.",
          "Write camera, location, microphone, notifications, photos, contacts, clipboard or the platform's own name.");
    }
    State state =
        fields
            .choice("state", State.class)
            .orElseThrow(
                () -> Failure.badInput("\"state\" is required.", "Give granted or denied."));
    return new SetPermissionStep(name, state == State.GRANTED);
  }

  @Override
  public Action action() {
    return Action.SET_PERMISSION;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.MAY_STOP_APP, Trait.LEAVES_APP), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
