package dev.devicedrive.session.execute;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.ScrollStep;
import dev.devicedrive.step.ScrollToStep;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scrolls a container, once or until something shows. */
public final class Scrolling {
  private static final int MOST_SCROLLS = 40;

  /** How many containers besides the main one a search tries, on each axis. */
  private static final int MOST_OTHERS = 4;

  private final StepExecution execution;

  public Scrolling(StepExecution execution) {
    this.execution = execution;
  }

  void perform(ScrollStep step) {
    if (!once(step.target().orElse(null), step.direction())
        && execution.reader().readFailure().isEmpty()) {
      execution.hint("Nothing moved: " + whyNot(step));
    }
  }

  void perform(ScrollToStep step) {
    TargetResolver targets = execution.targets();
    // Swiping at a scrim would close its sheet, and could not uncover the target anyway.
    step.query()
        .ifPresent(
            query ->
                search(
                    step.direction(),
                    () ->
                        targets.all(query).stream()
                            .anyMatch(
                                match ->
                                    !targets.isHidden(match)
                                        || scrollers(Direction.DOWN).isEmpty())));
    Element element = targets.inView(step.target(), Finder.Purpose.READ);
    if (targets.isHidden(element)) {
      throw targets.covered(element);
    }
    execution.noteTarget(element, null);
  }

  /**
   * Scrolls until {@code found} holds, since Android and long lists have only what shows in their
   * source. The main container goes first, then the others on the screen. With no direction, each
   * goes both ways.
   */
  void search(Optional<Direction> direction, BooleanSupplier found) {
    List<Direction> ways = direction.map(List::of).orElse(List.of(Direction.DOWN, Direction.UP));
    ways.forEach(way -> scrollUntil(found, () -> once(null, way)));
    if (found.getAsBoolean()) {
      return;
    }
    searchIn(scrollers(ways.get(0)).stream().skip(1), ways, found);
    if (direction.isEmpty()) {
      // A pager is left alone: turning its page is navigation, which the caller must ask for.
      long page = execution.screen().viewport().area() / 2;
      searchIn(
          scrollers(Direction.RIGHT).stream().filter(carousel -> carousel.bounds().area() < page),
          List.of(Direction.RIGHT, Direction.LEFT),
          found);
    }
  }

  /** Scrolls once, and says whether anything moved. */
  public boolean once(@Nullable Target container, Direction direction) {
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

  /** A list's ref may change as it scrolls, so each is known by its place. */
  private void searchIn(Stream<Element> containers, List<Direction> ways, BooleanSupplier found) {
    for (Rect place : containers.limit(MOST_OTHERS).map(Element::bounds).toList()) {
      for (Direction way : ways) {
        scrollUntil(found, () -> scrollAt(place, way));
      }
    }
  }

  private boolean scrollAt(Rect place, Direction direction) {
    View view = execution.reader().view();
    return scrollers(direction).stream()
        .filter(container -> container.bounds().equals(place))
        .findFirst()
        .map(container -> once(new Target.Ref(view.ref(container)), direction))
        .orElse(false);
  }

  /** {@code scroll} scrolls once, and says whether anything moved. */
  private void scrollUntil(BooleanSupplier found, BooleanSupplier scroll) {
    int scrolls = 0;
    while (!found.getAsBoolean() && scrolls++ < MOST_SCROLLS && scroll.getAsBoolean()) {
      execution.progress().report("Scrolled %d times".formatted(scrolls));
    }
  }

  /**
   * An end is claimed only for a container that goes that way and lists nothing beyond its edge.
   */
  private String whyNot(ScrollStep step) {
    Direction direction = step.direction();
    String way = Spelling.snake(direction);
    Screen screen = execution.screen();
    if (screen.busy()) {
      return "the screen is still loading, so more may come.";
    }
    if (screen.platform() != Platform.WEB) {
      Optional<Element> named =
          step.target().map(target -> execution.targets().find(target, Finder.Purpose.READ));
      Optional<Element> container =
          named
              .map(screen::outward)
              .orElseGet(() -> scrollers(direction).stream())
              .filter(scrollers(direction)::contains)
              .findFirst();
      if (container.isEmpty()) {
        return "no list here is known to scroll that way (%s).".formatted(way);
      }
      Rect box = container.get().bounds();
      if (screen.elements().stream()
          .anyMatch(
              e ->
                  e.is(State.OFFSCREEN)
                      && screen.outward(e).anyMatch(container.get()::equals)
                      && liesBeyond(e.bounds(), box, direction))) {
        return "the list has more that way (%s), but did not take the swipe.".formatted(way);
      }
      if (named.isEmpty() && scrollers(direction).size() > 1) {
        return "the main list has no more content that way (%s). Name another list to scroll that."
            .formatted(way);
      }
    }
    return "there is no more content that way (%s).".formatted(way);
  }

  private static boolean liesBeyond(Rect item, Rect box, Direction direction) {
    return !item.isEmpty()
        && switch (direction) {
          case UP -> item.bottom() <= box.y();
          case DOWN -> item.y() >= box.bottom();
          case LEFT -> item.right() <= box.x();
          case RIGHT -> item.x() >= box.right();
        };
  }

  private List<Element> scrollers(Direction direction) {
    return execution.surface().scrollers(execution.screen(), direction);
  }

  /** Swipes stay above the keyboard, so that matters only if it covers the whole container. */
  private Element clearToScroll(Target container) {
    TargetResolver targets = execution.targets();
    Element within = targets.inView(container, Finder.Purpose.READ);
    if (targets.isHidden(within)) {
      throw targets.covered(within);
    }
    Rect clear = execution.driver().controls().clearOfKeyboard(execution.screen());
    return within.bounds().overlaps(clear)
        ? within
        : new KeyboardAvoidance(execution)
            .clearFrom(within, () -> targets.inView(container, Finder.Purpose.READ));
  }
}
