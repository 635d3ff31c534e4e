package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.read.SettleWait;
import java.util.Comparator;
import java.util.function.Supplier;

/** Brings both ends of a drag into view and checks them, before the finger goes down. */
final class DragEnds {
  private final StepExecution execution;
  private final TargetResolver targets;

  /** In the driver's units. */
  record Path(Point from, Point to) {}

  DragEnds(StepExecution execution) {
    this.execution = execution;
    this.targets = execution.targets();
  }

  Path between(Target source, Target to) {
    Point from = targets.touchPoint(source);
    if (to instanceof Target.Ref ref) {
      refuseIfAlsoALabel(ref);
    }
    // Any scrolling would change what lies at a point.
    if (!(source instanceof Target.At)) {
      atEnd(() -> targets.touchable(to));
      showBoth(source, to);
    }
    Element end = atEnd(() -> reachable(to));
    Element start = source instanceof Target.At ? null : reachable(source);
    if (start != null && start.index() == end.index()) {
      throw Failure.badInput(
          "The drag starts and ends on the same element. Nothing was sent.",
          "Name another element as to.");
    }
    from = start == null ? from : start.touch();
    Point drop = dropPoint(from, end);
    execution.noteTarget(start, from);
    execution.noteEnd(end, drop);
    return new Path(from, drop);
  }

  /** A chess board has a square called e4. */
  private void refuseIfAlsoALabel(Target.Ref ref) {
    View view = execution.reader().requireView();
    if (view.screen().elements().stream()
        .anyMatch(it -> it.label().equals(ref.ref()) && !view.ref(it).equals(ref.ref()))) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "\"to\" is %s, which is both a ref and a label here. Nothing was sent."
              .formatted(ref.ref()),
          "Give to as {\"target\":\"%s\"} for the label, or use toX and toY.".formatted(ref.ref()));
    }
  }

  /** Scrolling to one end may have pushed the other out, so this centres what lies between them. */
  private void showBoth(Target source, Target to) {
    Element start = targets.find(source, Finder.Purpose.TAP);
    if (!start.is(State.OFFSCREEN) && !start.is(State.COVERED)) {
      return;
    }
    Element end = targets.find(to, Finder.Purpose.TAP);
    int x = (start.bounds().centre().x() + end.bounds().centre().x()) / 2;
    int y = (start.bounds().centre().y() + end.bounds().centre().y()) / 2;
    Element middle =
        execution
            .screen()
            .elements()
            .subList(Math.min(start.index(), end.index()), Math.max(start.index(), end.index()) + 1)
            .stream()
            .min(
                Comparator.comparingDouble(
                    it -> Math.hypot(it.bounds().centre().x() - x, it.bounds().centre().y() - y)))
            .orElseThrow();
    execution.surface().approach(execution.screen(), middle);
    execution.settle(SettleWait.BRIEF);
  }

  /** The element where it is now, since any more scrolling would move the other end. */
  private Element reachable(Target target) {
    Element element = targets.find(target, Finder.Purpose.TAP);
    if (element.is(State.OFFSCREEN) || element.is(State.COVERED)) {
      throw targets.refusal(
          element,
          "does not show together with the other end of the drag",
          "Drag in stages, each to an element that shows, and scroll between them.");
    }
    return element;
  }

  /** A little past the middle, since a list reorders only once its row has passed the other's. */
  private Point dropPoint(Point from, Element end) {
    Point middle = end.touch();
    int dx = middle.x() - from.x();
    int dy = middle.y() - from.y();
    int past = Math.min(end.bounds().width(), end.bounds().height()) / 5;
    Point further =
        Math.abs(dx) > Math.abs(dy)
            ? new Point(middle.x() + Integer.signum(dx) * past, middle.y())
            : new Point(middle.x(), middle.y() + Integer.signum(dy) * past);
    boolean free =
        middle.equals(end.bounds().centre())
            && execution.screen().viewport().contains(further)
            && execution.screen().elements().stream()
                .allMatch(it -> it.bounds().contains(further) == it.bounds().contains(middle));
    return free ? further : middle;
  }

  /** Says in a failure that it is about the end of the drag, and not its target. */
  private static Element atEnd(Supplier<Element> find) {
    try {
      return find.get();
    } catch (Failure failure) {
      throw failure.at("\"to\"");
    }
  }
}
