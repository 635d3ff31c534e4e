package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.testcase.export.Expression.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * A step's points and paths, as shares of the screen, since a driver's units are not the image's.
 *
 * @param size that of the image, such as {@code 576x1280}
 */
record GestureTranslator(Fields fields, String size) {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,5})x([1-9]\\d{0,5})");

  /** The share of the screen that a finger crosses when given only a direction. */
  private static final double STRETCH = 0.6;

  private enum Movement {
    PRESS,
    WAIT,
    MOVE_TO,
    RELEASE
  }

  Call point(String helper, Fields place, String x, String y) {
    Matcher image = SIZE.matcher(size);
    if (!image.matches()) {
      throw StepTranslator.refusal("it has x and y, but names no screen with a size");
    }
    return call(
        helper,
        share(place.decimal(x).orElseThrow() / Integer.parseInt(image.group(1))),
        share(place.decimal(y).orElseThrow() / Integer.parseInt(image.group(2))));
  }

  Call slide(Optional<Call> from, boolean drag) {
    Optional<Direction> direction = fields.choice("direction", Direction.class);
    double dx = direction.map(way -> way.dx() * STRETCH).orElse(0.0);
    double dy = direction.map(way -> way.dy() * STRETCH).orElse(0.0);
    return call(
        drag ? "drag" : "swipe",
        from.orElseGet(() -> call("aboveKeyboard", share(0.5 - dx / 2), share(0.5 - dy / 2))),
        direction.isPresent()
            ? call("by", share(dx), share(dy))
            : point("to", fields, "toX", "toY"),
        fields.integer("durationMs", 1, Integer.MAX_VALUE, drag ? 600 : 250));
  }

  Call gesture() {
    List<Expression> moves = new ArrayList<>();
    boolean down = false;
    for (JsonNode action : new Fields(fields.object("body").orElseThrow()).items("actions")) {
      Fields item = new Fields(action.asObjectOpt().orElseGet(Json::object));
      Fields options = item.object("options").map(Fields::new).orElse(item);
      int millis = options.integer("ms", 0, Integer.MAX_VALUE, 200);
      Movement movement = item.choice("action", Movement.class).orElseThrow();
      moves.addAll(
          switch (movement) {
            case PRESS -> List.of(call("moveTo", point("at", options, "x", "y"), 0), call("down"));
            case WAIT -> List.of(call("hold", millis));
            case MOVE_TO -> List.of(call("moveTo", point("at", options, "x", "y"), millis));
            case RELEASE -> List.of(call("up"));
          });
      down = movement == Movement.PRESS || (down && movement != Movement.RELEASE);
    }
    if (down) {
      moves.add(call("up"));
    }
    return new Call("touch", moves);
  }

  private static double share(double exact) {
    return Math.round(exact * 1000) / 1000.0;
  }
}
