package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Finds a target on the current screen and makes sure that a finger would land on it. */
public final class TargetResolver {
  private static final int MOST_SCROLLS = 40;
  static final Duration WAIT = Duration.ofSeconds(2);
  static final Duration WAIT_WHILE_BUSY = Duration.ofSeconds(5);
  static final Duration POLL = Duration.ofMillis(250);

  private final StepExecution execution;

  TargetResolver(StepExecution execution) {
    this.execution = execution;
  }

  /** The element, wherever it is and whatever its state. */
  public Element find(Target target, Purpose purpose) {
    View view = execution.reader().requireView();
    if (target instanceof Target.At at) {
      return Finder.at(view, point(at))
          .orElseThrow(
              () ->
                  new Failure(
                      ErrorCode.NOT_FOUND,
                      "No listed element is at that point.",
                      "Name one by its ref."));
    }
    return Finder.one(view, target, purpose, execution.context().redactor()::apply);
  }

  /** Every match, by labels as they are and as the list shows them. */
  List<Element> all(Target.Query query) {
    return Finder.all(
        execution.reader().requireView(), query, execution.context().redactor()::apply);
  }

  /**
   * The element, once it is there. An app may show it, enable it or take its cover away a moment
   * after the screen has settled, so that is given a little time. Only the screen is read
   * meanwhile.
   */
  Element await(Target target, Purpose purpose) {
    Time time = execution.context().time();
    Instant since = execution.waitingSince(target);
    Deadline deadline = new Deadline(time, since.plus(WAIT));
    Deadline whileBusy = new Deadline(time, since.plus(WAIT_WHILE_BUSY));
    boolean waited = false;
    while (mayYetCome(target, purpose)
        && !(execution.screen().busy() ? whileBusy : deadline).passed()) {
      time.sleep(POLL);
      execution.look();
      waited = true;
    }
    if (waited && !mayYetCome(target, purpose)) {
      // It may still be sliding into its place.
      execution.settle(SettleWait.NONE);
      execution.reader().confirm();
      execution.checkPrecondition();
    }
    return find(target, purpose);
  }

  private boolean mayYetCome(Target target, Purpose purpose) {
    try {
      Element element = find(target, purpose);
      return element.is(State.DISABLED) || isHidden(element);
    } catch (Failure failure) {
      return failure.code() == ErrorCode.NOT_FOUND
          && target instanceof Target.Query
          && execution.reader().readFailure().isEmpty();
    }
  }

  /**
   * The element, waited for, scrolled to and clear of the keyboard. One that a finger cannot reach
   * is refused.
   */
  Element operable(Target target, Purpose purpose) {
    execution.reader().confirm();
    Element found = await(target, purpose);
    refuseIf(
        found,
        State.DISABLED,
        "is disabled",
        "Do what the app needs first, such as filling in its fields.");
    if (isHidden(found)) {
      throw covered(found);
    }
    Element element =
        new KeyboardAvoidance(execution)
            .clearFrom(inView(target, purpose), () -> inView(target, purpose));
    if (element.role() == Role.TOAST) {
      throw refusal(
          element, "is a toast, which takes no touch", "It goes by itself; expect can check it.");
    }
    refuseIf(element, State.DISABLED, "is disabled", "Do what the app needs first.");
    if (element.is(State.COVERED) || execution.screen().source().coverOf(element).isPresent()) {
      throw covered(element);
    }
    if (purpose == Purpose.TAP) {
      element = PageAim.of(execution, element, target);
    }
    execution.noteTarget(element, element.bounds().isEmpty() ? null : element.touch());
    return element;
  }

  boolean isHidden(Element element) {
    return execution.screen().isHidden(element);
  }

  /** The refusal of an element that something lies over, which names that thing. */
  Failure covered(Element element) {
    Screen screen = execution.screen();
    String cover =
        screen
            .source()
            .coverOf(element)
            .or(
                () ->
                    screen
                        .showing(Role.DIALOG)
                        .reduce((under, over) -> over)
                        .map(dialog -> new ScreenSource.Cover(Optional.of(dialog), "a dialog")))
            .map(
                known -> known.kind() + known.element().map(on -> " (" + line(on) + ")").orElse(""))
            .orElse("something else");
    return refusal(
        element,
        "is covered by " + cover,
        "Close or answer what lies over it first. If the image shows the target on top, tap it by x and y.");
  }

  /** Where a finger lands for any kind of target, in the driver's units. */
  Point touchPoint(Target target) {
    if (target instanceof Target.At at) {
      Point point = point(at);
      execution.noteTarget(null, point);
      return point;
    }
    return touchable(target).touch();
  }

  /** As {@link #operable}, for a gesture, which also needs to know where the element is. */
  Element touchable(Target target) {
    Element element = operable(target, Purpose.TAP);
    if (element.bounds().isEmpty()) {
      throw refusal(element, "has no known position", "Use tap, or x and y from the image.");
    }
    return element;
  }

  /** A point of the image in the driver's units. */
  Point point(Target.At at) {
    if (execution.driver().imageIsOffset()) {
      throw Failure.unsupported(
          "The image has the browser's bars in it, so its points are not the page's. Nothing was sent.",
          "Name the element, or switch to context native and use x and y there.");
    }
    CoordinateSpace space = execution.reader().exactSpace();
    if (!space.contains(at.x(), at.y())) {
      throw Failure.badInput(
          "The point %.0f,%.0f is outside the screen, which is %dx%d. Nothing was sent."
              .formatted(at.x(), at.y(), space.width(), space.height()),
          "Give x and y in pixels of the image that screen returns.");
    }
    return space.toDriver(at.x(), at.y());
  }

  /** The element, after scrolling to it if it is listed but off the screen. */
  public Element inView(Target target, Purpose purpose) {
    Element element = find(target, purpose);
    for (int scrolls = 0; element.is(State.OFFSCREEN) && scrolls < MOST_SCROLLS; scrolls++) {
      Rect was = element.bounds();
      execution.surface().approach(execution.screen(), element);
      execution.settle(SettleWait.BRIEF);
      execution.reader().confirm();
      element = find(target, purpose);
      if (element.bounds().equals(was)) {
        break;
      }
    }
    if (element.is(State.OFFSCREEN) && execution.screen().source().coverOf(element).isPresent()) {
      throw covered(element);
    }
    refuseIf(
        element,
        State.OFFSCREEN,
        "is off the screen, and scrolling did not bring it in",
        "Open the page, tab or menu that holds it.");
    return element;
  }

  private void refuseIf(Element element, State state, String why, String next) {
    if (element.is(state)) {
      throw refusal(element, why, next);
    }
  }

  Failure refusal(Element element, String why, String next) {
    return new Failure(
        ErrorCode.NOT_INTERACTABLE,
        "The target %s, so the action was not sent: %s".formatted(why, line(element)),
        next);
  }

  /** The element as the list shows it. */
  String line(Element element) {
    return ElementList.line(
            execution.reader().view(), element, execution.context().redactor()::apply)
        .strip();
  }
}
