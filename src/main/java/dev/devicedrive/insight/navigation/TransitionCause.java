package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.Key;
import dev.devicedrive.step.KeyStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.TapStep;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A step that changed the screen.
 *
 * @param seen the move with its texts as they showed, for comparing only
 * @param safe the move as it may be stored
 * @param blank whether it was made with no input on the screen, which proves that it needs none
 */
record TransitionCause(EdgeAction seen, EdgeAction safe, boolean blank) {
  static final TransitionCause WAIT = new TransitionCause(EdgeAction.WAIT, EdgeAction.WAIT, false);

  /** {@code target} is an element of the screen before the step. */
  static TransitionCause of(
      StepResult result, Optional<Element> target, boolean edited, UnaryOperator<String> scrub) {
    Step step = result.step();
    Screen screen = result.before().screen();
    boolean blank = !edited && !TapSafety.hasInput(screen);
    if (step instanceof BackStep || step.equals(new KeyStep(Key.BACK))) {
      EdgeAction back = new EdgeAction(Action.BACK.word(), null, true, null);
      return new TransitionCause(back, back, blank);
    }
    if (target.isEmpty()) {
      EdgeAction move = new EdgeAction(step.action().word(), null, false, caution(step));
      return new TransitionCause(move, move, blank);
    }
    Element element = target.get();
    TapSafety tap = new TapSafety(screen, element);
    boolean tapped = step instanceof TapStep;
    EdgeControl seen = EdgeControl.of(result.before(), element, tap.isInRow());
    EdgeControl safe = seen.scrubbed(scrub);
    Caution caution = tapped ? tap.caution(edited).orElse(null) : caution(step);
    if (caution == null && !safe.isFindable()) {
      caution = Caution.UNNAMED;
    }
    boolean back = tapped && ControlWords.goesBack(element);
    String action = step.action().word();
    return new TransitionCause(
        new EdgeAction(action, seen, back, tapped ? tap.caution(edited).orElse(null) : caution),
        new EdgeAction(action, safe, back, caution),
        blank);
  }

  private static Caution caution(Step step) {
    return switch (step.action()) {
      case TYPE, CLEAR -> Caution.TYPES;
      case SELECT -> Caution.SETS;
      case ALERT -> Caution.ANSWERS;
      case TAP -> Caution.UNNAMED;
      case KEY -> step.equals(new KeyStep(Key.ENTER)) ? Caution.SUBMITS : Caution.UNREPEATABLE;
      default -> Caution.UNREPEATABLE;
    };
  }
}
