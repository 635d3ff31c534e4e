package dev.devicedrive.session.step;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Finder.Purpose;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.sight.Patience;
import java.util.List;

/** Chooses an option of a drop-down or a picker wheel. */
record Choosing(Target target, String option) implements Deed {
  @Override
  public void perform(Stage stage) {
    Element control = stage.reach().operable(target, Purpose.TAP);
    View closed = stage.eyes().view();
    if (!stage.surface().select(closed.screen(), control, option)) {
      open(stage, control, closed);
      stage.keepingAim(() -> choose(stage, closed));
    }
    stage.finish(Patience.BRIEF);
  }

  private static void open(Stage stage, Element control, View closed) {
    stage.surface().tap(closed.screen(), control);
    stage.settle(Patience.FULL);
    if (!Fingerprints.changed(closed.screen(), stage.screen())) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          "The target was tapped, but no options opened.",
          "Name a drop-down or a picker wheel.");
    }
  }

  private void choose(Stage stage, View closed) {
    Target.Query named = new Target.Query(option, null, null);
    List<Element> wheels =
        stage.screen().elements().stream()
            .filter(
                element ->
                    element.place().kind().endsWith("PickerWheel") && !element.is(State.OFFSCREEN))
            .toList();
    if (wheels.size() == 1 && stage.surface().select(stage.screen(), wheels.get(0), option)) {
      return;
    }
    stage.reach().search(named, List.of(Direction.DOWN, Direction.UP));
    View open = stage.eyes().sighted();
    // The same words may stand on the page beneath; only what the tap revealed is an option.
    List<String> options =
        stage.reach().all(named).stream()
            .map(open::ref)
            .filter(ref -> closed.element(ref).isEmpty())
            .toList();
    if (options.size() != 1) {
      throw new Failure(
          options.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.AMBIGUOUS,
          "The options are open, and %d of them are called %s."
              .formatted(options.size(), Json.quote(option)),
          "Tap one of those listed, or go back.");
    }
    new Touches.Tap(new Target.Ref(options.get(0))).send(stage);
  }
}
