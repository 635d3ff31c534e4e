package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Point;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The gestures that WebDriver's actions cannot make in Chrome, sent as DevTools commands. Each
 * returns false, with nothing sent, where the server does not pass those on.
 */
final class ChromeGestures {
  /** Chrome's timer for a long press starts late when the machine is busy. */
  private static final int LEAST_HOLD_MILLIS = 800;

  private static final String ZOOM = "return visualViewport.scale";

  private final Wire wire;
  private final Time time;

  /** The commands that end the gesture under way. A dialog can hold them up. */
  private final Deque<ObjectNode> ending = new ArrayDeque<>();

  private boolean offered = true;

  ChromeGestures(Wire wire, Time time) {
    this.wire = wire;
    this.time = time;
  }

  /** Chrome detects a long press only in touches that it makes from the mouse. */
  boolean longPress(Point at, long millis) {
    return perform(
        true,
        () -> {
          double zoom = zoom();
          Point onScreen =
              new Point((int) Math.round(at.x() * zoom), (int) Math.round(at.y() * zoom));
          String command = "Input.emulateTouchFromMouseEvent";
          ending.push(mouse(command, "mouseReleased", onScreen));
          send(mouse(command, "mousePressed", onScreen));
          time.sleep(Duration.ofMillis(Math.max(millis, LEAST_HOLD_MILLIS)));
        });
  }

  /** A click of the mouse. */
  boolean click(Point at) {
    return perform(
        false,
        () -> {
          String command = "Input.dispatchMouseEvent";
          ending.push(mouse(command, "mouseReleased", at));
          send(mouse(command, "mousePressed", at));
          send(ending.pop());
        });
  }

  /** The page gets the same drag events from the mouse as it does from a finger on a phone. */
  boolean dragAndDrop(Point from, List<Stroke.Move> moves) {
    return perform(
        false,
        () -> {
          String command = "Input.dispatchMouseEvent";
          // A drag that is cut short must not drop on whatever lies on the way.
          ending.push(mouse(command, "mouseReleased", from));
          ending.push(BrowserControls.command("Input.cancelDragging", Json.object()));
          send(mouse(command, "mousePressed", from));
          for (Stroke.Move move : moves) {
            send(mouse(command, "mouseMoved", move.to()));
            time.sleep(Duration.ofMillis(move.millis()));
          }
          // An element accepts a drop in dragover, which comes only with the move after dragenter.
          Point end = moves.get(moves.size() - 1).to();
          send(mouse(command, "mouseMoved", end));
          send(mouse(command, "mouseReleased", end));
          ending.clear();
        });
  }

  /**
   * Moves two fingers in step along paths of one length. Chrome scales each point by the page's
   * zoom, which a pinch changes as it goes, so each is first scaled back.
   */
  boolean pinch(List<Point> first, List<Point> second) {
    return perform(
        false,
        () -> {
          double firstZoom = zoom();
          // Chrome counts the first finger again when the second lands. Unless one is lifted twice,
          // it
          // waits for a third, and sends the touches of every later page to this one.
          ObjectNode liftSecond = touches("touchEnd", Map.of(1, second.get(second.size() - 1)), 1);
          send(touches("touchStart", Map.of(0, first.get(0), 1, second.get(0)), 1));
          Stream.of(touches("touchEnd", Map.of(), 1), liftSecond, liftSecond).forEach(ending::push);
          for (int i = 1; i < first.size(); i++) {
            send(
                touches(
                    "touchMove", Map.of(0, first.get(i), 1, second.get(i)), firstZoom / zoom()));
          }
        });
  }

  /** Lifts the fingers, if a dialog or a cancelled call has left them down. */
  void finish() {
    while (!ending.isEmpty()) {
      try {
        wire.query(BrowserControls.DEVTOOLS, ending.element());
      } catch (DriverFailure failure) {
        if (isDialog(failure)) {
          return;
        }
        ending.remove();
        throw failure;
      }
      ending.remove();
    }
  }

  private boolean perform(boolean mouseAsFinger, Runnable gesture) {
    if (!offered) {
      return false;
    }
    try {
      wire.query(BrowserControls.DEVTOOLS, mouseAsFinger(mouseAsFinger));
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      offered = false;
      return false;
    }
    if (mouseAsFinger) {
      ending.push(mouseAsFinger(false));
    }
    try {
      gesture.run();
    } catch (DriverFailure failure) {
      // The page answered the gesture with a dialog, which the next reading shows.
      if (!isDialog(failure)) {
        throw failure;
      }
    }
    finish();
    return true;
  }

  private double zoom() {
    return wire.query(PageScript.PATH, Wire.script(ZOOM)).asDouble(1);
  }

  private void send(ObjectNode command) {
    wire.post(BrowserControls.DEVTOOLS, command);
  }

  private static ObjectNode mouseAsFinger(boolean on) {
    return BrowserControls.command(
        "Emulation.setEmitTouchEventsForMouse",
        Json.object().put("enabled", on).put("configuration", "mobile"));
  }

  private static ObjectNode mouse(String command, String type, Point at) {
    return BrowserControls.command(
        command,
        Json.object()
            .put("type", type)
            .put("x", at.x())
            .put("y", at.y())
            .put("button", "left")
            .put("clickCount", 1));
  }

  private static ObjectNode touches(String type, Map<Integer, Point> points, double scale) {
    ObjectNode event = Json.object().put("type", type);
    ArrayNode fingers = event.putArray("touchPoints");
    new TreeMap<>(points)
        .forEach(
            (id, point) ->
                fingers
                    .addObject()
                    .put("id", id)
                    .put("x", point.x() * scale)
                    .put("y", point.y() * scale));
    return BrowserControls.command("Input.dispatchTouchEvent", event);
  }

  private static boolean isDialog(DriverFailure failure) {
    return failure.error().equals("unexpected alert open");
  }
}
