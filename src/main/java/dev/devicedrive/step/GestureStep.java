package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A caller's own path for one finger. Its last part lifts the finger. */
public record GestureStep(List<Part> parts) implements Step.WithoutTarget {

  private static final String EXAMPLE =
      "Write body as {\"actions\":[{\"action\":\"press\",\"options\":{\"x\":9,\"y\":9}},"
          + "{\"action\":\"wait\",\"options\":{\"ms\":200}},"
          + "{\"action\":\"moveTo\",\"options\":{\"x\":9,\"y\":99}},{\"action\":\"release\"}]}.";

  /** What the finger does in one part. */
  public enum Kind {
    PRESS,
    WAIT,
    MOVE_TO,
    RELEASE
  }

  /**
   * One part of the path.
   *
   * @param point where to press or move to; empty for the other kinds
   * @param millis how long a wait or a move takes
   */
  public record Part(Kind kind, Optional<Target.At> point, int millis) {}

  static GestureStep parse(Fields fields) {
    List<JsonNode> actions =
        fields.object("body").map(body -> new Fields(body).items("actions")).orElse(List.of());
    List<Part> parts = new ArrayList<>();
    boolean down = false;
    for (JsonNode action : actions) {
      Fields item = new Fields(action.asObjectOpt().orElseGet(Json::object));
      Kind kind =
          item.choice("action", Kind.class)
              .orElseThrow(() -> wrong("An item of actions has no action."));
      if (kind != Kind.WAIT && down == (kind == Kind.PRESS)) {
        throw wrong(
            "The finger must press before it moves or is released, and be released before it presses again.");
      }
      down = kind == Kind.PRESS || (down && kind != Kind.RELEASE);
      parts.add(part(kind, item.object("options").map(Fields::new).orElse(item)));
    }
    if (parts.isEmpty()) {
      throw wrong("The gesture has no actions.");
    }
    if (down) {
      parts.add(new Part(Kind.RELEASE, Optional.empty(), 0));
    }
    return new GestureStep(List.copyOf(parts));
  }

  @Override
  public Action action() {
    return Action.GESTURE;
  }

  @Override
  public Traits traits() {
    return new Traits(
        Set.of(Trait.NEEDS_SCREEN, Trait.OFTEN_REPEATED, Trait.USES_POINTS), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }

  private static Part part(Kind kind, Fields options) {
    int millis = options.integer("ms", 0, Limits.TOUCH_MILLIS, 200);
    if (kind == Kind.WAIT || kind == Kind.RELEASE) {
      return new Part(kind, Optional.empty(), millis);
    }
    Target.At point =
        TargetJson.point(options, "x", "y")
            .orElseThrow(() -> wrong("press and moveTo need x and y."));
    return new Part(kind, Optional.of(point), millis);
  }

  private static Failure wrong(String message) {
    return Failure.badInput(message, EXAMPLE);
  }
}
