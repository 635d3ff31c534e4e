package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Effect;
import dev.devicedrive.session.execute.Step;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A step that changed the screen.
 *
 * @param seen the move with its texts as they showed, for comparing only
 * @param safe the move as it may be stored
 * @param blank whether it was made with no input on the screen, which proves that it needs none
 */
record Cause(Move seen, Move safe, boolean blank) {
  static final Cause WAIT = new Cause(Move.WAIT, Move.WAIT, false);

  /** {@code target} is an element of the screen before the step. */
  static Cause of(
      Effect effect, Optional<Element> target, boolean edited, UnaryOperator<String> scrub) {
    Step step = effect.step();
    Screen screen = effect.before().screen();
    boolean blank = !edited && !Tap.hasInput(screen);
    if (step.action() == Action.BACK
        || (step.action() == Action.KEY && step.text().equalsIgnoreCase("back"))) {
      Move back = new Move(Action.BACK.word(), null, true, null);
      return new Cause(back, back, blank);
    }
    if (target.isEmpty()) {
      Move move = new Move(step.action().word(), null, false, caution(step));
      return new Cause(move, move, blank);
    }
    Element element = target.get();
    Tap tap = new Tap(screen, element);
    boolean tapped = step.action() == Action.TAP;
    Control seen = Control.of(effect.before(), element, tap.isInRow());
    Control safe = seen.scrubbed(scrub);
    Caution caution = tapped ? tap.caution(edited).orElse(null) : caution(step);
    if (caution == null && !safe.isFindable()) {
      caution = Caution.UNNAMED;
    }
    boolean back = tapped && Vocabulary.goesBack(element);
    String action = step.action().word();
    return new Cause(
        new Move(action, seen, back, tapped ? tap.caution(edited).orElse(null) : caution),
        new Move(action, safe, back, caution),
        blank);
  }

  private static Caution caution(Step step) {
    return switch (step.action()) {
      case TYPE, CLEAR -> Caution.TYPES;
      case SELECT -> Caution.SETS;
      case ALERT -> Caution.ANSWERS;
      case TAP -> Caution.UNNAMED;
      case KEY -> step.text().equalsIgnoreCase("enter") ? Caution.SUBMITS : Caution.UNREPEATABLE;
      default -> Caution.UNREPEATABLE;
    };
  }
}
