package dev.devicedrive.insight.navigation;

import static java.util.Objects.requireNonNull;

import dev.devicedrive.step.Action;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was done to leave a screen.
 *
 * @param action the step's word, such as {@code tap}
 * @param back whether it returns to wherever the user came from
 * @param caution why {@code goTo} leaves it to the caller; null if it does not
 */
record EdgeAction(
    String action, @Nullable EdgeControl control, boolean back, @Nullable Caution caution) {
  /** The app went on by itself, as from a splash screen. */
  static final EdgeAction WAIT = new EdgeAction(Action.WAIT.word(), null, false, null);

  EdgeAction {
    requireNonNull(action);
  }

  boolean is(Action kind) {
    return action.equals(kind.word());
  }

  /** Whether both do the same to the same control, and so should lead to the same place. */
  boolean isSameAs(EdgeAction other) {
    if (control == null || other.control == null) {
      return action.equals(other.action) && Objects.equals(control, other.control);
    }
    return action.equals(other.action) && control.isSameAs(other.control);
  }

  /**
   * Whether two actions that lead to the same screen can share one edge, as taps on two rows of a
   * list can.
   */
  boolean isLike(EdgeAction other) {
    return action.equals(other.action)
        && caution == other.caution
        && control != null
        && other.control != null
        && control.isLike(other.control);
  }

  EdgeAction with(@Nullable Caution reason) {
    return new EdgeAction(action, control, back, reason);
  }

  /** Such as {@code tap button "Checkout"}. */
  String words() {
    return control == null ? action : action + " " + control.words();
  }
}
