package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.TargetJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The hops that {@code goTo} leaves to the caller, written as steps for {@code act}. */
final class RouteSteps {
  private static final int WAIT_MILLIS = 2_000;

  private final List<ObjectNode> steps = new ArrayList<>();
  private boolean complete = true;

  /** The first hop starts on {@code view}. */
  RouteSteps(View view, List<RoutePlan.Hop> hops) {
    for (int i = 0; i < hops.size(); i++) {
      add(
          hops.get(i).edge().move(),
          i == 0 ? Optional.of(view) : Optional.empty(),
          view.screen().platform());
    }
  }

  List<ObjectNode> steps() {
    return steps;
  }

  /** False if a step lacks what the graph does not store, such as its text. */
  boolean isComplete() {
    return complete;
  }

  private void add(EdgeAction move, Optional<View> showing, Platform platform) {
    ObjectNode step = Json.object().put("action", move.action());
    EdgeControl control = move.control();
    if (control != null) {
      Optional<Target.Query> found =
          showing.flatMap(
              view -> control.find(view).flatMap(element -> Finder.describe(view, element)));
      Target.Query query = found.orElseGet(() -> stored(control));
      // Android lists only the rows that show.
      if (found.isEmpty() && control.row() && platform == Platform.ANDROID) {
        steps.add(StepJson.write(new ScrollToStep(query, Optional.empty())).json());
      }
      step.setAll(TargetJson.toJson(query));
    } else if (move.is(Action.WAIT)) {
      step.put("durationMs", WAIT_MILLIS);
    }
    complete &=
        move.is(Action.BACK)
            || move.is(Action.WAIT)
            || (control != null
                && control.isFindable()
                && Stream.of(Action.TAP, Action.DOUBLE_TAP, Action.LONG_PRESS).anyMatch(move::is));
    steps.add(step);
  }

  /** Texts with a masked part are kept, since without them the step could fit another control. */
  private static Target.Query stored(EdgeControl control) {
    if (control.isFindable()) {
      return control.query();
    }
    String text = control.label().isEmpty() ? control.id() : control.label();
    return new Target.Query(
        text.isEmpty() ? null : text,
        control.role(),
        control.near().isEmpty() ? null : control.near());
  }
}
