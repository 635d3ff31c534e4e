package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.web.ElementAddress;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds elements by their address, through frames and shadow roots. */
final class Dom {
  private final Wire wire;
  private boolean inFrame;

  Dom(Wire wire) {
    this.wire = wire;
  }

  /** A found element as an argument of a script, in both dialects. */
  static ObjectNode reference(String id) {
    return Json.object().put(Wire.ELEMENT_KEY, id).put("ELEMENT", id);
  }

  /** Runs the action with the element's id, inside its frame, and comes back to the top page. */
  void with(ElementAddress address, Consumer<String> action) {
    List<List<String>> documents = address.documents();
    try {
      enter(documents.subList(0, documents.size() - 1));
      action.accept(find(documents.get(documents.size() - 1)));
    } finally {
      tryToLeaveFrames();
    }
  }

  /** Reads something inside the frame at this address, and comes back to the top page. */
  <T> T inside(ElementAddress frame, Supplier<T> reading) {
    try {
      enter(frame.documents());
      return reading.get();
    } finally {
      tryToLeaveFrames();
    }
  }

  private void enter(List<List<String>> frames) {
    leaveFrames();
    for (List<String> frame : frames) {
      ObjectNode body = Json.object().set("id", reference(find(frame)));
      inFrame = true;
      wire.query("/frame", body);
    }
  }

  /** Returns to the top page, if an action could not: it was cancelled, or opened a dialog. */
  void leaveFrames() {
    if (inFrame) {
      wire.query("/frame", Json.object().putNull("id"));
      inFrame = false;
    }
  }

  void click(String id) {
    wire.post(Wire.elementPath(id, "click"), Json.object());
  }

  /** A failure here must not hide how the action went; the next command tries again. */
  private void tryToLeaveFrames() {
    try {
      leaveFrames();
    } catch (Failure stillInside) {
      inFrame = true;
    }
  }

  private String find(List<String> selectors) {
    try {
      JsonNode found =
          selectors.size() == 1
              ? wire.query(
                  "/element",
                  Json.object().put("using", "css selector").put("value", selectors.get(0)))
              : wire.query(PageScript.PATH, PageScript.FIND.with(selectors));
      if (found.isNull()) {
        throw gone();
      }
      return Wire.elementId(found);
    } catch (DriverFailure failure) {
      throw failure.code() == ErrorCode.NOT_FOUND ? gone() : failure;
    }
  }

  private static Failure gone() {
    return new Failure(
        ErrorCode.STALE_REF,
        "The element left the page just before the action. Nothing was sent.",
        "Look at the screen and choose again.");
  }
}
