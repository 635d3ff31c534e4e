package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.SelectStep;
import java.util.List;

/** Chooses an option of a drop-down or a picker wheel, or a slider's value. */
final class OptionChooser {
  private final Target target;
  private final String option;
  private final SelectStep step;
  private final StepExecution execution;

  OptionChooser(SelectStep step, StepExecution execution) {
    this.target = step.target();
    this.option = step.option();
    this.step = step;
    this.execution = execution;
  }

  void perform() {
    if (execution.surface() instanceof WebSurface page) {
      new PageChooser(step, execution, page).perform();
      return;
    }
    Element control = execution.targets().operable(target, Purpose.TAP);
    if (Slider.isNative(execution, control)) {
      new Slider(execution, control).set(option);
      return;
    }
    View closed = execution.reader().view();
    if (!execution.surface().select(closed.screen(), control, option)) {
      execution.surface().tap(closed.screen(), control);
      try {
        awaitOptions(closed);
        execution.keepingTarget(() -> choose(closed));
      } catch (Failure failure) {
        throw failure.at("The target was tapped").with(StepResult.TAPPED, true);
      }
    }
    execution.finish(SettleWait.BRIEF);
  }

  private void awaitOptions(View closed) {
    execution.settle(SettleWait.FULL);
    if (!Fingerprints.changed(closed.screen(), execution.screen())) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE, "No options opened.", "Name a drop-down or a picker wheel.");
    }
  }

  private void choose(View closed) {
    Target.Query named = new Target.Query(option, null, null);
    List<Element> wheels =
        execution.screen().elements().stream()
            .filter(
                element ->
                    element.place().kind().endsWith("PickerWheel") && !element.is(State.OFFSCREEN))
            .toList();
    if (wheels.size() == 1
        && execution.surface().select(execution.screen(), wheels.get(0), option)) {
      return;
    }
    execution.targets().search(named, List.of(Direction.DOWN, Direction.UP));
    View open = execution.reader().requireView();
    // The same words may stand on the page beneath; only what the tap revealed is an option.
    List<String> options =
        execution.targets().all(named).stream()
            .map(open::ref)
            .filter(ref -> closed.element(ref).isEmpty())
            .toList();
    if (options.size() != 1) {
      throw new Failure(
          options.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.AMBIGUOUS,
          "Of what then appeared, %d elements are called %s."
              .formatted(options.size(), Json.quote(option)),
          "If the list shows options, tap one or go back. If not, the target is no drop-down and the"
              + " tap has done its usual work, so do not repeat it.");
    }
    new Touches(execution).tap(new Target.Ref(options.get(0)));
  }
}
