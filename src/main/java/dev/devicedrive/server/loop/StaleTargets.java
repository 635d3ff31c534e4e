package dev.devicedrive.server.loop;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.refs.MeaningChange;
import dev.devicedrive.screen.refs.Tickers;
import dev.devicedrive.session.execute.Precondition;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.step.ContextStep;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.step.ScrollStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.SwipeStep;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.TypeStep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the refs and points of one batch that were chosen on a screen which has changed in
 * meaning since the agent was shown it. What the batch's own steps change does not count against a
 * ref. A point names nothing, so it must still lie on what the agent saw there.
 */
final class StaleTargets {
  private static final Duration POLL = Duration.ofMillis(400);
  private static final Duration LONGEST_WATCH = Tickers.LONGEST_PAUSE.multipliedBy(3);

  private final LastShownScreen lastShown;
  private final ScreenReader reader;
  private final List<View> shown;

  /** The screen just before the batch's first action; null until then. */
  private @Nullable View untouched;

  /** The screen on which the current step was last checked. */
  private @Nullable View beforeAction;

  StaleTargets(LastShownScreen lastShown, ScreenReader reader) {
    this.lastShown = lastShown;
    this.reader = reader;
    this.shown = new ArrayList<>(lastShown.delivered());
  }

  Precondition before(Step step) {
    return execution -> {
      beforeAction = reader.view();
      if (shown.isEmpty()
          || reader.readFailure().isPresent()
          || step.has(Trait.ONLY_LOOKS)
          || step instanceof ScrollStep) {
        return;
      }
      for (Target target : targets(step)) {
        if (target instanceof Target.Ref ref) {
          refuseIfChanged(execution, () -> changes(step, ref));
        } else if (target instanceof Target.At at && reader.space().contains(at.x(), at.y())) {

          check(execution, step, at);
        }
      }
    };
  }

  /** A saved test's steps name no ref, but what they change is the batch's own doing. */
  void beforeSharedSteps() {
    beforeAction = reader.view();
  }

  void after(StepResult result) {
    if (untouched == null && (!result.actions().isEmpty() || !result.hops().isEmpty())) {
      untouched = beforeAction;
    }
    // These steps say which screen the agent means to be on.
    boolean confirmed = result.step() instanceof ExpectStep || result.step() instanceof ContextStep;
    if (confirmed && untouched != null && !shown.isEmpty()) {
      result.after().ifPresent(shown::add);
    }
  }

  private static List<Target> targets(Step step) {
    Stream<Target> others = Stream.empty();
    if (step instanceof GestureStep gesture) {
      others =
          gesture.parts().stream()
              .filter(part -> part.kind() == GestureStep.Kind.PRESS)
              .flatMap(part -> part.point().stream());
    } else if (step instanceof DragStep drag
        && drag.destination() instanceof Destination.ToPoint end) {
      others = Stream.of(end.point());
    } else if (step instanceof DragStep drag) {
      others = drag.to().stream();
    }
    return Stream.concat(step.targetIfAny().stream(), others).toList();
  }

  /** The latest screen that none of the batch's steps has changed. */
  private View unchangedByBatch() {
    return untouched == null ? reader.view() : untouched;
  }

  private List<MeaningChange> changes(Step step, Target.Ref ref) {
    View now = unchangedByBatch();
    boolean submits = step instanceof TypeStep type && type.submit();
    return now.element(ref.ref())
        // Filling in a field commits to nothing.
        .filter(element -> submits || !element.role().takesText())
        .flatMap(
            element ->
                shown.stream()
                    .flatMap(
                        seen ->
                            seen.element(ref.ref()).stream()
                                .map(
                                    was ->
                                        MeaningChange.around(
                                            seen.screen(),
                                            was,
                                            now.screen(),
                                            element,
                                            reader.tickers())))
                    .findFirst()
                    .map(changes -> outsideCarousels(changes, now.screen(), element)))
        .orElse(List.of());
  }

  /** A carousel's cards come and go by themselves, which matters only to a target among them. */
  private List<MeaningChange> outsideCarousels(
      List<MeaningChange> changes, Screen screen, Element target) {
    return reader.isInCarousel(screen, target)
        ? changes
        : changes.stream().filter(change -> !reader.isInCarousel(screen, change.now())).toList();
  }

  private void check(StepExecution execution, Step step, Target.At at) {
    Point point = reader.space().toDriver(at.x(), at.y());
    View seen = shown.get(0);
    if (lastShown.sawOnlyImage()) {
      throw new Failure(
          ErrorCode.STALE_REF,
          "The screen could not be read when x and y were chosen, and now can, so it may have changed. The step was not sent.",
          "Read the current screen. If the step is still right, send it again.");
    }
    if (untouched == null || untouched.isSameScreenAs(reader.view())) {
      refuseIfChanged(
          execution, () -> PointCheck.changes(seen, unchangedByBatch(), point, reader.tickers()));
    }
    View now = reader.view();
    if (untouched == null && !PointCheck.isOnSame(seen, now, point)) {
      throw new Failure(
          ErrorCode.STALE_REF,
          "The screen has changed since x and y were chosen on it, so the step was not sent.",
          "Choose again from the current screen; screen gives its image.");
    }
    // Swipes come in series, and each moves other content under the next one's start.
    if (untouched != null
        && !(step instanceof SwipeStep)
        && shown.stream().noneMatch(known -> PointCheck.isStillUsable(known, now, point))) {
      throw new Failure(
          ErrorCode.STALE_REF,
          "Earlier steps have changed what is at x and y, so the step was not sent.",
          "Choose again from the current screen. To go on in one batch, put an expect before the point.");
    }
  }

  /**
   * Before a step is refused for a number alone, the screen is watched for a moment, since the
   * number may turn out to tick.
   */
  private void refuseIfChanged(StepExecution execution, Supplier<List<MeaningChange>> find) {
    Time time = execution.context().time();
    Deadline limit = Deadline.after(time, LONGEST_WATCH);
    Deadline quiet = Deadline.after(time, Tickers.LONGEST_PAUSE);
    List<MeaningChange> changes = find.get();
    while (!changes.isEmpty()
        && changes.stream().allMatch(MeaningChange::isOnlyInNumbers)
        && !quiet.passed()
        && !limit.passed()) {
      String hash = reader.view().hash();
      time.sleep(POLL);
      reader.look();
      if (!reader.requireView().hash().equals(hash)) {
        quiet = Deadline.after(time, Tickers.LONGEST_PAUSE);
      }
      changes = find.get();
    }
    if (!changes.isEmpty()) {
      MeaningChange change = changes.get(0);
      throw new Failure(
          ErrorCode.STALE_REF,
          "The screen has changed since the target was chosen on it, so the step was not sent: %s."
              .formatted(
                  change
                      .was()
                      .map(was -> words(was) + " is now " + words(change.now()))
                      .orElseGet(() -> words(change.now()) + " is new")),
          "Read the current screen. If the step is still right, send it again.");
    }
  }

  private String words(Element element) {
    String text = lastShown.redact((element.label() + " " + element.shownValue()).strip()).text();
    return Json.quote(Texts.shorten(text, 80)) + (element.is(State.CHECKED) ? " checked" : "");
  }
}
