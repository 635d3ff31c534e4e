package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Goes back one screen. iOS has no key for it, and XCUITest's command taps the bar's first button,
 * whatever that does. So there it takes a control that says Back, or else the edge swipe.
 */
public final class BackNavigation {
  /** UIKit's and React Navigation's ids for the control. */
  public static final Set<String> IDS = Set.of("BackButton", "header-back");

  public static final Set<String> LABELS =
      Set.of(
          "back",
          "go back",
          "zurück",
          "retour",
          "atrás",
          "voltar",
          "indietro",
          "terug",
          "назад",
          "返回",
          "戻る",
          "뒤로");

  private static final int SWIPE_MILLIS = 400;

  private BackNavigation() {}

  static void perform(StepExecution execution) {
    if (execution.driver().kind().device() != Platform.IOS
        || execution.surface() instanceof WebSurface) {
      execution.surface().back(execution.screen());
      execution.finish(SettleWait.FULL);
      return;
    }
    boolean unreadable = execution.reader().readFailure().isPresent();
    View before = execution.reader().view();
    if (!unreadable && before.screen().showing(Role.DIALOG).findAny().isPresent()) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          "A dialog is open, so nothing was sent.",
          "Answer it first, with alert or tap.");
    }
    Optional<Element> control = unreadable ? Optional.empty() : control(before.screen());
    if (control.isPresent()) {
      new Touches(execution).tap(new Target.Ref(before.ref(control.get())));
    } else {
      swipeFromEdge(execution);
    }
    execution.finish(SettleWait.FULL);
    if (unreadable || execution.reader().readFailure().isPresent()) {
      return;
    }
    // A swipe can move content without going back, so it succeeds only if another screen follows.
    View after = execution.reader().view();
    if (control.isPresent()
        ? Fingerprints.sameContent(before.screen(), after.screen())
        : isStillOn(before, after)) {
      throw execution.withoutEffect(
          control.isPresent()
              ? "The Back button was tapped, and the screen stayed as it was."
              : "No button says Back, and the swipe from the left edge did not leave this screen.",
          "Tap the control that leaves it, such as Close, Cancel or a tab.");
    }
  }

  /** The levels of a nested list may share their title, and differ only in their rows. */
  private static boolean isStillOn(View before, View after) {
    Set<String> now =
        after.screen().elements().stream().map(Element::label).collect(Collectors.toSet());
    List<String> was =
        before.screen().elements().stream()
            .map(Element::label)
            .filter(label -> !label.isEmpty())
            .toList();
    return after.isSameScreenAs(before)
        && 2 * was.stream().filter(now::contains).count() >= was.size();
  }

  /** The only Back button in the top bar, if any. Further down, "Back" may mean anything. */
  private static Optional<Element> control(Screen screen) {
    List<Element> found =
        screen
            .showing(Role.BUTTON)
            .filter(e -> !e.is(State.COVERED) && !e.is(State.DISABLED))
            .filter(e -> e.touch().y() < screen.viewport().y() + screen.viewport().height() / 5)
            .filter(e -> !e.place().kind().endsWith("Cell"))
            .filter(e -> IDS.contains(e.id()) || LABELS.contains(TextMatch.normalize(e.label())))
            .toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /**
   * Swipes from the left edge, avoiding list rows, where a long swipe would trigger the row's first
   * swipe action.
   */
  private static void swipeFromEdge(StepExecution execution) {
    if (execution.screen().viewport().isEmpty()) {
      execution.reader().exactSpace();
    }
    Screen screen = execution.screen();
    Rect view = screen.viewport();
    int bar = view.y() + view.height() / 12;
    int y =
        IntStream.of(10, 9, 8, 7, 6, 5, 4, 3)
            .map(twentieths -> view.y() + view.height() * twentieths / 20)
            .filter(
                line ->
                    screen.elements().stream()
                        .noneMatch(e -> takesSwipe(e, new Point(view.x() + 1, line))))
            .findFirst()
            .orElse(bar);
    Point from = new Point(view.x() + 1, y);
    execution.noteTarget(null, from);
    execution
        .surface()
        .touch(Stroke.swipe(from, new Point(view.x() + view.width() * 4 / 5, y), SWIPE_MILLIS));
  }

  private static boolean takesSwipe(Element element, Point start) {
    return (element.role().isControl() || element.role() == Role.KEYBOARD)
        && !element.is(State.OFFSCREEN)
        && element.bounds().contains(start);
  }
}
