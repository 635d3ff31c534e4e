package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a target on the current screen and makes sure that a finger would land on it. */
public final class TargetResolver {
  private static final int MOST_SCROLLS = 40;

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

  /** The element, scrolled to and clear of the keyboard; a disabled or covered one is refused. */
  Element operable(Target target, Purpose purpose) {
    refuseIf(
        find(target, purpose),
        State.DISABLED,
        "is disabled",
        "Do what the app needs first, such as filling in its fields.");
    Element element =
        new KeyboardAvoidance(execution)
            .clearFrom(inView(target, purpose), () -> inView(target, purpose));
    if (element.role() == Role.TOAST) {
      throw refusal(
          element, "is a toast, which takes no touch", "It goes by itself; expect can check it.");
    }
    refuseIf(element, State.DISABLED, "is disabled", "Do what the app needs first.");
    refuseIf(
        element,
        State.COVERED,
        "is covered by something else",
        "Close or answer what lies over it first.");
    if (purpose == Purpose.TAP) {
      element = PageAim.of(execution, element, target);
    }
    execution.noteTarget(element, element.bounds().isEmpty() ? null : element.touch());
    return element;
  }

  /** Where a finger lands for any kind of target, in the driver's units. */
  Point touchPoint(Target target) {
    if (target instanceof Target.At at) {
      Point point = point(at);
      execution.noteTarget(null, point);
      return point;
    }
    Element element = operable(target, Purpose.TAP);
    if (element.bounds().isEmpty()) {
      throw refusal(element, "has no known position", "Use tap, or x and y from the image.");
    }
    return element.touch();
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
      element = find(target, purpose);
      if (element.bounds().equals(was)) {
        break;
      }
    }
    refuseIf(
        element,
        State.OFFSCREEN,
        "is off the screen, and scrolling did not bring it in",
        "Open the page, tab or menu that holds it.");
    return element;
  }

  /** Scrolls, each way in turn, until the target is listed. Android lists only what shows. */
  void search(Target.Query query, List<Direction> directions) {
    for (Direction direction : directions) {
      int scrolls = 0;
      while (all(query).isEmpty() && scrolls++ < MOST_SCROLLS && scroll(null, direction)) {
        execution.progress().report("Scrolled %d times".formatted(scrolls));
      }
    }
  }

  /** Scrolls once, and says whether anything moved. */
  public boolean scroll(@Nullable Target container, Direction direction) {
    Element within = container == null ? null : clearToScroll(container);
    if (within == null && execution.screen().viewport().isEmpty()) {
      execution.reader().exactSpace();
    }
    execution.noteTarget(within, null);
    Screen before = execution.screen();
    execution.surface().scroll(before, within, direction);
    execution.settle(SettleWait.BRIEF);
    return Fingerprints.changed(before, execution.screen());
  }

  /**
   * The container, ready to scroll. Swipes stay above the keyboard, so it matters only if it covers
   * the whole container.
   */
  private Element clearToScroll(Target container) {
    Element within = inView(container, Purpose.READ);
    Rect clear = execution.driver().controls().clearOfKeyboard(execution.screen());
    return within.bounds().intersection(clear).isEmpty()
        ? new KeyboardAvoidance(execution).clearFrom(within, () -> inView(container, Purpose.READ))
        : within;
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
