package dev.devicedrive.session.execute;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.View;
import dev.devicedrive.step.TapStep;
import java.util.Optional;

/**
 * Which field has the focus. An iOS source does not say, but a field that was just tapped has it.
 */
public final class FocusTracker {
  private Optional<String> tapped = Optional.empty();

  /** Any other action may have moved the focus. */
  void after(StepResult result) {
    if (!result.actions().isEmpty()) {
      tapped =
          result
              .element()
              .filter(element -> result.step() instanceof TapStep && element.role().takesText())
              .filter(element -> result.failure().isEmpty())
              .map(result.before()::ref);
    }
  }

  Optional<Element> on(View view) {
    return view.screen().elements().stream()
        .filter(element -> element.role().takesText() && element.is(State.FOCUSED))
        .findFirst()
        .or(() -> tapped.flatMap(view::element));
  }

  void forget() {
    tapped = Optional.empty();
  }
}
