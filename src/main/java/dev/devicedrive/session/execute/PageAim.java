package dev.devicedrive.session.execute;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.web.Aim;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.step.Action;
import java.util.Set;

/** Makes sure that a touch on a page goes to what the step names, and not to a neighbour. */
final class PageAim {
  /** The browser moves only a touch that stays in its place. */
  private static final Set<Action> MOVING = Set.of(Action.SWIPE, Action.DRAG, Action.PINCH);

  /** A tap can be a mouse's click instead, which the browser never moves. These cannot. */
  private static final Set<Action> FINGER_ONLY = Set.of(Action.DOUBLE_TAP, Action.LONG_PRESS);

  private PageAim() {}

  /** The element, with its touch moved to the part of its label that the target names. */
  static Element of(StepExecution execution, Element element, Target target) {
    Aim aim = WebPageSource.aim(execution.screen(), element);
    if (aim.rival() >= 0 && !MOVING.contains(execution.action())) {
      throw execution
          .targets()
          .refusal(
              element,
              "is so close to %s that the browser would give that the touch"
                  .formatted(
                      execution.targets().line(execution.screen().elements().get(aim.rival()))),
              "Tap that if you mean it. If not, zoom in with pinch and try again.");
    }
    if (aim.unsure() && FINGER_ONLY.contains(execution.action())) {
      throw execution
          .targets()
          .refusal(
              element,
              "is so close to other things that the browser may give one of them the touch",
              "Zoom in with pinch and try again.");
    }
    String text = target instanceof Target.Query query ? query.text() : null;
    return aim.parts().stream()
        .filter(part -> text != null && TextMatch.same(part.text(), text))
        .findFirst()
        .map(
            part ->
                part.touch()
                    .orElseThrow(
                        () ->
                            execution
                                .targets()
                                .refusal(
                                    element,
                                    "has that text where a touch cannot reach it",
                                    "Scroll the text clear, or use the ref to touch another part of it.")))
        .map(element::withTouch)
        .orElse(element);
  }
}
