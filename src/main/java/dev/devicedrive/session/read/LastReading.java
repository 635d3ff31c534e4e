package dev.devicedrive.session.read;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.MeaningChange;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.Trait;
import java.util.List;

/** Whether steps can start from an earlier reading of a screen whose picture has not changed. */
final class LastReading {
  private LastReading() {}

  /**
   * {@code moving} is the areas that change by themselves, where the reading may be out of date.
   */
  static boolean sufficesFor(List<Step> steps, View view, List<Rect> moving) {
    // A check is about the source, which can change where no picture shows it.
    return (steps.isEmpty() || !steps.get(0).has(Trait.ONLY_LOOKS))
        && steps.stream().allMatch(step -> isShownInFull(step, view, moving));
  }

  /** Whether the picture vouches for all that decides where the step lands and what it means. */
  private static boolean isShownInFull(Step step, View view, List<Rect> moving) {
    Screen screen = view.screen();
    // Only a tap can do without a selector, which might find something in a moving area.
    if (!(step instanceof TapStep)
        && step.targetIfAny().isPresent()
        && screen.elements().stream()
            .anyMatch(e -> e.role().isControl() && MovingAreas.holds(moving, screen, e))) {
      return false;
    }
    if (step.usesPoints() || step instanceof DragStep) {
      return moving.isEmpty() && screen.elements().stream().noneMatch(LastReading::isUnseen);
    }
    Target target = step.targetIfAny().orElse(null);
    if (target instanceof Target.Ref ref) {
      return view.element(ref.ref())
          .filter(element -> isShown(element, moving))
          .filter(
              element ->
                  MeaningChange.context(screen, element).stream().noneMatch(LastReading::isUnseen))
          .isPresent();
    }
    if (target instanceof Target.Query query) {
      // A target that is not there, or not ready, is waited for with new readings.
      return (query.near() == null || moving.isEmpty())
          && Finder.all(view, query).stream()
              .allMatch(
                  element ->
                      element.is(State.OFFSCREEN)
                          || moving.stream().noneMatch(element.bounds()::overlaps));
    }
    return true;
  }

  private static boolean isShown(Element element, List<Rect> moving) {
    return !isUnseen(element) && moving.stream().noneMatch(element.bounds()::overlaps);
  }

  private static boolean isUnseen(Element element) {
    return element.is(State.OFFSCREEN) || element.is(State.COVERED);
  }
}
