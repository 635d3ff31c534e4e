package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.device.FrameStats;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Reads W3C actions and the old touch actions as taps, presses, swipes and pinches. None takes any
 * time.
 */
record Gestures(SimulatedPhone phone, Elements elements, Keys keys, FrameStats frames) {
  private static final double SLOP = 8;
  private static final double LONG_PRESS_MS = 500;
  private static final double DOUBLE_TAP_MS = 300;

  private record Point(double x, double y) {
    boolean isNear(Point other) {
      return distanceTo(other) <= SLOP;
    }

    double distanceTo(Point other) {
      return Math.hypot(x - other.x, y - other.y);
    }
  }

  /** One touch, from down to up. {@code heldMs} is how long it rested before it moved. */
  private record Stroke(Point from, Point to, double startMs, double heldMs, double endMs) {
    boolean isTap() {
      return from.isNear(to) && heldMs < LONG_PRESS_MS;
    }
  }

  /** Follows one finger, so that a sequence is checked in full before any of it is applied. */
  private static final class Finger {
    final List<Stroke> strokes = new ArrayList<>();
    Point at = new Point(0, 0);
    Point from = at;
    boolean down;
    double clock;
    double start;
    double held;

    void press() {
      down = true;
      from = at;
      start = clock;
      held = 0;
    }

    void move(Point to, double ms) {
      held += down && from.isNear(to) ? ms : 0;
      clock += ms;
      at = to;
    }

    void lift() {
      if (down) {
        strokes.add(new Stroke(from, at, start, held, clock));
      }
      down = false;
    }
  }

  void perform(Arguments body) {
    List<Runnable> effects = new ArrayList<>();
    List<List<Stroke>> fingers = new ArrayList<>();
    for (Arguments source : body.list("actions")) {
      List<Arguments> actions = source.list("actions");
      switch (source.text("type")) {
        case "pointer" -> fingers.add(trace(actions));
        case "key" -> {
          String text =
              actions.stream()
                  .filter(action -> action.text("type").equals("keyDown"))
                  .map(action -> action.text("value"))
                  .collect(Collectors.joining());
          if (!text.isEmpty()) {
            effects.add(() -> keys.send(text));
          }
        }
        case "none" -> {}
        default ->
            throw Arguments.invalid("Only pointer, key and none input sources are supported");
      }
    }
    if (fingers.size() == 2 && fingers.stream().allMatch(strokes -> strokes.size() == 1)) {
      pinch(fingers.get(0).get(0), fingers.get(1).get(0));
    } else {
      fingers.forEach(this::apply);
    }
    effects.forEach(Runnable::run);
  }

  /** The shop does not zoom, so a pinch is only logged. */
  private void pinch(Stroke one, Stroke other) {
    boolean apart = one.to().distanceTo(other.to()) > one.from().distanceTo(other.from());
    phone.note("pinch", apart ? "out" : "in");
  }

  void performTouch(Arguments body) {
    Finger finger = new Finger();
    for (Arguments step : body.list("actions")) {
      Arguments options = step.inner("options");
      String action = step.text("action");
      switch (action) {
        case "press", "tap", "longPress" -> {
          finger.move(place(options), 0);
          finger.press();
          finger.move(finger.at, action.equals("longPress") ? LONG_PRESS_MS : 0);
          if (action.equals("tap")) {
            finger.lift();
          }
        }
        case "moveTo" -> finger.move(place(options), 0);
        case "wait" -> finger.move(finger.at, options.number("ms", 0));
        case "release" -> finger.lift();
        default -> throw Arguments.invalid("Unknown touch action '" + action + "'");
      }
    }
    finger.lift();
    apply(finger.strokes);
  }

  /** One touch of this kind, on an element or at a point. */
  void touch(String kind, Arguments where) {
    Point point = place(where);
    phone.touch(kind, point.x(), point.y());
  }

  private List<Stroke> trace(List<Arguments> actions) {
    Finger finger = new Finger();
    for (Arguments action : actions) {
      switch (action.text("type")) {
        case "pointerMove" -> finger.move(target(action, finger.at), action.number("duration", 0));
        case "pause" -> finger.move(finger.at, action.number("duration", 0));
        case "pointerDown" -> finger.press();
        case "pointerUp" -> finger.lift();
        default -> throw Arguments.invalid("Unknown pointer action '" + action.text("type") + "'");
      }
    }
    finger.lift();
    return finger.strokes;
  }

  private void apply(List<Stroke> strokes) {
    if (isDoubleTap(strokes)) {
      phone.touch("doubleTap", strokes.get(0).from().x(), strokes.get(0).from().y());
      return;
    }
    for (Stroke stroke : strokes) {
      Point from = stroke.from();
      if (from.isNear(stroke.to())) {
        phone.touch(stroke.isTap() ? "tap" : "longPress", from.x(), from.y());
      } else {
        String kind = stroke.heldMs() < LONG_PRESS_MS ? "swipe" : "drag";
        if (phone.swipe(kind, from.x(), from.y(), stroke.to().x(), stroke.to().y()) > 0) {
          frames.scrolled(stroke.endMs() - stroke.startMs());
        }
      }
    }
  }

  private static boolean isDoubleTap(List<Stroke> strokes) {
    return strokes.size() == 2
        && strokes.stream().allMatch(Stroke::isTap)
        && strokes.get(0).from().isNear(strokes.get(1).from())
        && strokes.get(1).startMs() - strokes.get(0).endMs() <= DOUBLE_TAP_MS;
  }

  private Point target(Arguments move, Point pointer) {
    Point origin =
        move.inner("origin")
            .optional(Elements.W3C_KEY, "ELEMENT")
            .map(this::middleOf)
            .orElse(
                move.optional("origin").orElse("").equals("pointer") ? pointer : new Point(0, 0));
    return offset(origin, move.number("x", 0), move.number("y", 0));
  }

  private Point place(Arguments where) {
    return where
        .optional("elementId", "element")
        .map(this::middleOf)
        .orElseGet(() -> offset(new Point(0, 0), where.number("x"), where.number("y")));
  }

  private Point middleOf(String elementId) {
    Box box = elements.node(elementId).box();
    return new Point(box.centerX(), box.centerY());
  }

  private Point offset(Point origin, double x, double y) {
    double scale = phone.screenState().display().driverScale();
    Point point = new Point(origin.x() + x / scale, origin.y() + y / scale);
    Box screen = phone.screenState().display().box();
    if (point.x() < 0
        || point.y() < 0
        || point.x() > screen.width()
        || point.y() > screen.height()) {
      throw Code.MOVE_TARGET_OUT_OF_BOUNDS.because("The point is outside the screen");
    }
    return point;
  }
}
