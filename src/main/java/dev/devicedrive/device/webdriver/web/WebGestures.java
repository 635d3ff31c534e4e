package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.RowSpan;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Point;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes touches reach a page as a finger's would. WebDriver's actions fall short in Chrome: a timed
 * move arrives as one jump, a long press ends in a click, and HTML drag and drop never starts.
 */
final class WebGestures {
  /** How long a finger rests before a phone takes it for a long press. */
  private static final int LONG_PRESS_MILLIS = 500;

  /** Chrome's timer for a long press starts late when the machine is busy. */
  private static final int LEAST_HOLD_MILLIS = 800;

  /** Each short move also waits about a frame for Chrome to draw, which this allows for. */
  private static final int MILLIS_PER_MOVE = 25;

  private static final int MOVE_MILLIS = 8;
  private static final int LEAST_MOVES = 8;

  private final Wire wire;
  private final Dom dom;
  private final Time time;
  private final BooleanSupplier runsScripts;
  private final boolean ios;

  /** The DevTools commands that end the gesture under way. A dialog can hold them up. */
  private final Deque<ObjectNode> ending = new ArrayDeque<>();

  private boolean hasDevTools = true;

  WebGestures(Wire wire, Dom dom, Time time, BooleanSupplier runsScripts, boolean ios) {
    this.wire = wire;
    this.dom = dom;
    this.time = time;
    this.runsScripts = runsScripts;
    this.ios = ios;
  }

  void touch(List<List<Stroke>> fingers) {
    dom.leaveFrames();
    if (ios) {
      touchOnIos(fingers);
    } else if (fingers.size() > 1 || !sentThroughDevTools(fingers.get(0))) {
      wire.post("/actions", Stroke.body(fingers.stream().map(WebGestures::inShortMoves).toList()));
    }
  }

  /** The row at this point, as the page's own hit test finds it; empty where it cannot. */
  Optional<RowSpan> rowAt(Point point) {
    if (!runsScripts.getAsBoolean()) {
      return Optional.empty();
    }
    dom.leaveFrames();
    JsonNode row =
        wire.query(PageScript.PATH, PageScript.ROW.with(point.x(), point.y(), RowSpan.MARGIN));
    return row.size() == 3
        ? Optional.of(new RowSpan(row.path(0).asInt(0), row.path(1).asInt(0), row.path(2).asInt(0)))
        : Optional.empty();
  }

  /** Lifts the finger, if a dialog or a cancelled call has left it down. */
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

  /** Sends a long press, or a drag of a {@code draggable} element. False for any other gesture. */
  private boolean sentThroughDevTools(List<Stroke> strokes) {
    if (!hasDevTools
        || !runsScripts.getAsBoolean()
        || strokes.size() < 3
        || !(strokes.get(0) instanceof Stroke.Press press)
        || !(strokes.get(1) instanceof Stroke.Pause hold)
        || hold.millis() < LONG_PRESS_MILLIS
        || strokes.stream().filter(Stroke.Press.class::isInstance).count() > 1) {
      return false;
    }
    boolean moves = strokes.stream().anyMatch(Stroke.Move.class::isInstance);
    JsonNode under =
        wire.query(PageScript.PATH, PageScript.HOLD.with(press.at().x(), press.at().y()));
    if ((moves && !under.path("draggable").asBoolean(false)) || !turnMouseIntoFinger(!moves)) {
      return false;
    }
    try {
      if (moves) {
        dragAndDrop(inShortMoves(strokes));
      } else {
        longPress(press.at(), under.path("zoom").asDouble(1), hold.millis());
      }
    } catch (DriverFailure failure) {
      if (!isDialog(failure)) {
        throw failure;
      }
    }
    finish();
    return true;
  }

  /** False, with nothing changed, where the server does not pass DevTools commands on. */
  private boolean turnMouseIntoFinger(boolean on) {
    try {
      wire.query(BrowserControls.DEVTOOLS, mouseAsFinger(on));
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      hasDevTools = false;
    }
    if (hasDevTools && on) {
      ending.push(mouseAsFinger(false));
    }
    return hasDevTools;
  }

  /** Chrome detects a long press only in touches that it makes from the mouse. */
  private void longPress(Point at, double zoom, long millis) {
    Point onScreen = new Point((int) Math.round(at.x() * zoom), (int) Math.round(at.y() * zoom));
    String command = "Input.emulateTouchFromMouseEvent";
    wire.post(BrowserControls.DEVTOOLS, mouse(command, "mousePressed", onScreen));
    ending.push(mouse(command, "mouseReleased", onScreen));
    time.sleep(Duration.ofMillis(Math.max(millis, LEAST_HOLD_MILLIS)));
  }

  /** The page gets the same drag events from the mouse as it does from a finger on a phone. */
  private void dragAndDrop(List<Stroke> strokes) {
    String command = "Input.dispatchMouseEvent";
    for (Stroke stroke : strokes) {
      if (stroke instanceof Stroke.Press press) {
        wire.post(BrowserControls.DEVTOOLS, mouse(command, "mousePressed", press.at()));
        // Until the end is reached, letting go must not drop it on whatever lies on the way.
        ending.push(mouse(command, "mouseReleased", press.at()));
        ending.push(BrowserControls.command("Input.cancelDragging", Json.object()));
      } else if (stroke instanceof Stroke.Move move) {
        wire.post(BrowserControls.DEVTOOLS, mouse(command, "mouseMoved", move.to()));
        time.sleep(Duration.ofMillis(move.millis()));
      }
    }
    Point end =
        strokes.stream()
            .filter(Stroke.Move.class::isInstance)
            .map(move -> ((Stroke.Move) move).to())
            .reduce((first, second) -> second)
            .orElseThrow();
    // An element accepts a drop in dragover, which comes only with the move after dragenter.
    wire.post(BrowserControls.DEVTOOLS, mouse(command, "mouseMoved", end));
    wire.post(BrowserControls.DEVTOOLS, mouse(command, "mouseReleased", end));
    ending.clear();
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

  private static boolean isDialog(DriverFailure failure) {
    return failure.error().equals("unexpected alert open");
  }

  /** The same strokes, with each timed move cut into many short ones. */
  private static List<Stroke> inShortMoves(List<Stroke> strokes) {
    List<Stroke> cut = new ArrayList<>();
    Point at = new Point(0, 0);
    for (Stroke stroke : strokes) {
      if (stroke instanceof Stroke.Move move && move.millis() > 0) {
        long count = Math.max(LEAST_MOVES, move.millis() / MILLIS_PER_MOVE);
        for (long i = 1; i <= count; i++) {
          Point next =
              new Point(
                  at.x() + (int) ((move.to().x() - at.x()) * i / count),
                  at.y() + (int) ((move.to().y() - at.y()) * i / count));
          cut.add(new Stroke.Move(next, Math.min(MOVE_MILLIS, move.millis() / count)));
        }
      } else {
        cut.add(stroke);
      }
      if (stroke instanceof Stroke.Press press) {
        at = press.at();
      } else if (stroke instanceof Stroke.Move move) {
        at = move.to();
      }
    }
    return cut;
  }

  /** XCUITest moves a real finger, but takes a point for the screen's unless it has an origin. */
  private void touchOnIos(List<List<Stroke>> fingers) {
    if (!runsScripts.getAsBoolean()) {
      throw Failure.unsupported(
          "This page runs no scripts, so its place on the screen is not known. Nothing was sent.",
          "Tap by label, or switch to context native and touch there.");
    }
    JsonNode origin = wire.query(PageScript.PATH, PageScript.ORIGIN.with());
    Point centre = new Point(origin.path(1).asInt(0), origin.path(2).asInt(0));
    try {
      wire.post(
          "/actions", Stroke.body(fingers, Dom.reference(Wire.elementId(origin.path(0))), centre));
    } catch (DriverFailure failure) {
      throw failure.error().equals("invalid argument")
          ? Failure.unsupported(
              "This driver cannot aim a touch at a page; XCUITest can from 12.10. "
                  + failure.getMessage(),
              "Tap by label, or switch to context native and touch there.")
          : failure;
    }
  }
}
