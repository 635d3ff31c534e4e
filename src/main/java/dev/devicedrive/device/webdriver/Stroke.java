package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Point;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One movement of a finger. A list of them is a gesture, sent as W3C actions. */
public sealed interface Stroke {
  /** Appends this movement's W3C actions. */
  void addTo(ArrayNode actions);

  /** Puts the finger down. */
  record Press(Point at) implements Stroke {
    @Override
    public void addTo(ArrayNode actions) {
      new Move(at, 0).addTo(actions);
      actions.addObject().put("type", "pointerDown").put("button", 0);
    }
  }

  /** Moves the finger over this many milliseconds. */
  record Move(Point to, long millis) implements Stroke {
    @Override
    public void addTo(ArrayNode actions) {
      ObjectNode move = actions.addObject().put("type", "pointerMove").put("duration", millis);
      move.put("origin", "viewport").put("x", to.x()).put("y", to.y());
    }
  }

  /** Keeps still. */
  record Pause(long millis) implements Stroke {
    @Override
    public void addTo(ArrayNode actions) {
      actions.addObject().put("type", "pause").put("duration", millis);
    }
  }

  /** Lifts the finger. */
  record Release() implements Stroke {
    @Override
    public void addTo(ArrayNode actions) {
      actions.addObject().put("type", "pointerUp").put("button", 0);
    }
  }

  static List<Stroke> tap(Point at) {
    return hold(at, 50);
  }

  static List<Stroke> hold(Point at, long millis) {
    return List.of(new Press(at), new Pause(millis), new Release());
  }

  static List<Stroke> doubleTap(Point at) {
    return List.of(
        new Press(at),
        new Pause(40),
        new Release(),
        new Pause(80),
        new Press(at),
        new Pause(40),
        new Release());
  }

  /** Lifts the finger while it is moving, so that the content keeps scrolling (a fling). */
  static List<Stroke> swipe(Point from, Point to, long millis) {
    return List.of(new Press(from), new Move(to, millis), new Release());
  }

  /** Holds for {@code grab} ms first, and stops before lifting, to avoid a fling. */
  static List<Stroke> drag(Point from, Point to, long grab, long millis) {
    return List.of(
        new Press(from), new Pause(grab), new Move(to, millis), new Pause(120), new Release());
  }

  /** As {@link #body(List)}, with each point measured from an element whose centre is there. */
  static ObjectNode body(List<List<Stroke>> fingers, ObjectNode element, Point centre) {
    ObjectNode body = body(fingers);
    for (JsonNode move : body.findParents("origin")) {
      move.asObject()
          .put("x", move.path("x").asInt() - centre.x())
          .put("y", move.path("y").asInt() - centre.y())
          .set("origin", element);
    }
    return body;
  }

  /** The body of {@code POST /actions}, for fingers that move at the same time. */
  static ObjectNode body(List<List<Stroke>> fingers) {
    ObjectNode body = Json.object();
    ArrayNode sources = body.putArray("actions");
    for (List<Stroke> strokes : fingers) {
      String id = sources.isEmpty() ? "finger" : "finger" + (sources.size() + 1);
      ObjectNode finger = sources.addObject().put("type", "pointer").put("id", id);
      finger.putObject("parameters").put("pointerType", "touch");
      ArrayNode actions = finger.putArray("actions");
      strokes.forEach(stroke -> stroke.addTo(actions));
    }
    return body;
  }
}
