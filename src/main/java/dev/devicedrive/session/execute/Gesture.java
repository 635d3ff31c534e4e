package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Target;
import dev.devicedrive.session.read.SettleWait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A caller's own path for one finger, written as touch actions and sent as W3C ones. */
record Gesture(List<Part> parts) implements StepHandler {
  private static final int MOVE_MILLIS = 200;
  private static final String EXAMPLE =
      "Write body as {\"actions\":[{\"action\":\"press\",\"options\":{\"x\":9,\"y\":9}},"
          + "{\"action\":\"wait\",\"options\":{\"ms\":200}},"
          + "{\"action\":\"moveTo\",\"options\":{\"x\":9,\"y\":99}},{\"action\":\"release\"}]}.";

  private enum Kind {
    PRESS,
    WAIT,
    MOVE_TO,
    RELEASE
  }

  /** A stroke whose points are still those of the image. */
  interface Part extends Function<TargetResolver, Stroke> {}

  static Gesture parse(Fields fields) {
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
      parts.add(targets -> new Stroke.Release());
    }
    return new Gesture(parts);
  }

  @Override
  public void perform(StepExecution execution) {
    List<Stroke> strokes = parts.stream().map(part -> part.apply(execution.targets())).toList();
    Point first =
        strokes.stream()
            .flatMap(
                stroke ->
                    stroke instanceof Stroke.Press press ? Stream.of(press.at()) : Stream.empty())
            .findFirst()
            .orElse(null);
    execution.noteTarget(null, first);
    execution.surface().touch(strokes);
    execution.finish(SettleWait.FULL);
  }

  private static Part part(Kind kind, Fields options) {
    int millis = options.integer("ms", 0, Touches.LONGEST_TOUCH_MILLIS, MOVE_MILLIS);
    if (kind == Kind.WAIT || kind == Kind.RELEASE) {
      return targets -> kind == Kind.WAIT ? new Stroke.Pause(millis) : new Stroke.Release();
    }
    Target.At at =
        Targets.point(options, "x", "y").orElseThrow(() -> wrong("press and moveTo need x and y."));
    return targets ->
        kind == Kind.PRESS
            ? new Stroke.Press(targets.point(at))
            : new Stroke.Move(targets.point(at), millis);
  }

  private static Failure wrong(String message) {
    return Failure.badInput(message, EXAMPLE);
  }
}
