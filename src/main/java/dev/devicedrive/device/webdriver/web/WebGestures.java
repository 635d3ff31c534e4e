package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.RowSpan;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes touches reach a page as a finger's would. WebDriver's actions fall short in Chrome: a timed
 * move arrives as one jump, a long press ends in a click, and HTML drag and drop never starts.
 */
final class WebGestures {
  /** How long a finger rests before a phone takes it for a long press. */
  private static final int LONG_PRESS_MILLIS = 500;

  /** Each short move also waits about a frame for Chrome to draw, which this allows for. */
  private static final int MILLIS_PER_MOVE = 20;

  private static final int MOVE_MILLIS = 8;
  private static final int LEAST_MOVES = 8;

  private final Wire wire;
  private final Dom dom;
  private final ChromeGestures chrome;
  private final PageReader pages;
  private final boolean ios;

  WebGestures(Wire wire, Dom dom, Time time, PageReader pages, boolean ios) {
    this.wire = wire;
    this.dom = dom;
    this.chrome = new ChromeGestures(wire, time);
    this.pages = pages;
    this.ios = ios;
  }

  void touch(List<List<Stroke>> fingers) {
    dom.leaveFrames();
    if (ios) {
      touchOnIos(fingers);
      return;
    }
    List<List<Stroke>> cut = fingers.stream().map(WebGestures::inShortMoves).toList();
    if (!pages.runsScripts() || !sentThroughDevTools(cut)) {
      wire.post("/actions", Stroke.body(cut));
    }
  }

  /**
   * A tap that Chrome cannot move to a neighbour, as it may a finger's. WebDriver's mouse will not
   * do: on a touch screen chromedriver turns it into a finger.
   */
  void clickExactly(Point at) {
    dom.leaveFrames();
    if (!chrome.click(at)) {
      String events = "pointerdown mousedown pointerup mouseup click";
      wire.post(PageScript.PATH, PageScript.EVENTS.with(at.x(), at.y(), events));
    }
  }

  /** The row at this point, as the page's own hit test finds it; empty where it cannot. */
  Optional<RowSpan> rowAt(Point point) {
    if (!pages.runsScripts()) {
      return Optional.empty();
    }
    dom.leaveFrames();
    JsonNode row =
        wire.query(PageScript.PATH, PageScript.ROW.with(point.x(), point.y(), RowSpan.MARGIN));
    return row.size() == 3
        ? Optional.of(new RowSpan(row.path(0).asInt(0), row.path(1).asInt(0), row.path(2).asInt(0)))
        : Optional.empty();
  }

  /**
   * A point on the text that is nearest to this one, since a block is often wider than its words.
   */
  Point onText(Point point) {
    if (!pages.runsScripts()) {
      return point;
    }
    dom.leaveFrames();
    JsonNode found = wire.query(PageScript.PATH, PageScript.LETTER.with(point.x(), point.y()));
    return new Point(found.path(0).asInt(point.x()), found.path(1).asInt(point.y()));
  }

  /** Lifts the fingers, if a dialog or a cancelled call has left them down. */
  void finish() {
    chrome.finish();
  }

  /** Sends a pinch, a long press, or a drag of a {@code draggable} element. False for any other. */
  private boolean sentThroughDevTools(List<List<Stroke>> fingers) {
    if (fingers.size() > 1) {
      return chrome.pinch(pointsOf(fingers.get(0)), pointsOf(fingers.get(1)));
    }
    List<Stroke> strokes = fingers.get(0);
    if (!(strokes.get(0) instanceof Stroke.Press press)
        || !(strokes.get(1) instanceof Stroke.Pause hold)
        || hold.millis() < LONG_PRESS_MILLIS
        || strokes.stream().filter(Stroke.Press.class::isInstance).count() > 1) {
      return false;
    }
    Point at = press.at();
    List<Stroke.Move> moves =
        strokes.stream()
            .filter(Stroke.Move.class::isInstance)
            .map(Stroke.Move.class::cast)
            .toList();
    return moves.isEmpty()
        ? chrome.longPress(at, hold.millis()) || holdWithoutClick(at, hold.millis())
        : wire.query(PageScript.PATH, PageScript.DRAGGABLE.with(at.x(), at.y())).asBoolean(false)
            && chrome.dragAndDrop(at, moves);
  }

  /**
   * A long press in Chrome without DevTools. Lifting the finger would click, so the touch is
   * cancelled, as a phone's is when its menu opens.
   */
  private boolean holdWithoutClick(Point at, long millis) {
    if (!pages.isChromium()) {
      return false;
    }
    ObjectNode body = Stroke.body(List.of(List.of(new Stroke.Press(at), new Stroke.Pause(millis))));
    body.withArray("/actions/0/actions").addObject().put("type", "pointerCancel");
    wire.post("/actions", body);
    wire.post(PageScript.PATH, PageScript.EVENTS.with(at.x(), at.y(), "contextmenu"));
    return true;
  }

  private static List<Point> pointsOf(List<Stroke> strokes) {
    return strokes.stream().flatMap(stroke -> pointOf(stroke).stream()).toList();
  }

  private static Optional<Point> pointOf(Stroke stroke) {
    if (stroke instanceof Stroke.Press press) {
      return Optional.of(press.at());
    }
    return stroke instanceof Stroke.Move move ? Optional.of(move.to()) : Optional.empty();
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
      at = pointOf(stroke).orElse(at);
    }
    return cut;
  }

  /** XCUITest moves a real finger, but takes a point for the screen's unless it has an origin. */
  private void touchOnIos(List<List<Stroke>> fingers) {
    if (!pages.runsScripts()) {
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
