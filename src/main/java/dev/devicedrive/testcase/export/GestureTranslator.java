package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.screen.Target;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.testcase.export.Expression.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates a step's points and paths into fractions of the screen, since a driver's units are not
 * the screenshot's pixels.
 *
 * @param size the screenshot's size, such as {@code 576x1280}
 */
record GestureTranslator(String size) {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,5})x([1-9]\\d{0,5})");

  Call point(String helper, Target.At point) {
    Matcher image = SIZE.matcher(size);
    if (!image.matches()) {
      throw StepTranslator.refusal("it has x and y, but names no screen with a size");
    }
    return call(
        helper,
        share(point.x() / Integer.parseInt(image.group(1))),
        share(point.y() / Integer.parseInt(image.group(2))));
  }

  /** A swipe or a drag. With no start, the finger crosses the middle of the screen. */
  Call move(String helper, Optional<Call> start, Destination destination, int millis) {
    if (destination instanceof Destination.InDirection way) {
      double dx = way.direction().dx() * Destination.InDirection.SHARE;
      double dy = way.direction().dy() * Destination.InDirection.SHARE;
      return call(
          helper,
          start.orElse(aboveKeyboard(0.5 - dx / 2, 0.5 - dy / 2)),
          call("by", share(dx), share(dy)),
          millis);
    }
    return call(
        helper,
        start.orElse(aboveKeyboard(0.5, 0.5)),
        point("to", ((Destination.ToPoint) destination).point()),
        millis);
  }

  Call gesture(GestureStep step) {
    List<Expression> moves = new ArrayList<>();
    for (GestureStep.Part part : step.parts()) {
      moves.addAll(
          switch (part.kind()) {
            case PRESS ->
                List.of(call("moveTo", point("at", part.point().orElseThrow()), 0), call("down"));
            case WAIT -> List.of(call("hold", part.millis()));
            case MOVE_TO ->
                List.of(call("moveTo", point("at", part.point().orElseThrow()), part.millis()));
            case RELEASE -> List.of(call("up"));
          });
    }
    return new Call("touch", moves);
  }

  private static Call aboveKeyboard(double x, double y) {
    return call("aboveKeyboard", share(x), share(y));
  }

  private static double share(double exact) {
    return Math.round(exact * 1000) / 1000.0;
  }
}
