package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Screenshots that an emulating Chrome draws at the size that is wanted. WebDriver's own has four
 * times the pixels and the slowest compression, and the next step has to wait for it.
 */
final class ChromeScreenshots {
  private static final String VIEW =
      "const v = visualViewport; return {x: v.pageLeft, y: v.pageTop, width: v.width,"
          + " height: v.height, zoom: v.scale, ratio: devicePixelRatio,"
          + " touch: navigator.maxTouchPoints, hidden: document.hidden}";

  private final Wire wire;
  private final Dom dom;
  private boolean offered = true;

  ChromeScreenshots(Wire wire, Dom dom) {
    this.wire = wire;
    this.dom = dom;
  }

  /**
   * A PNG of at most about this many pixels a side; empty where WebDriver's own screenshot has to
   * do.
   */
  Optional<byte[]> take(int longSide) {
    if (!offered) {
      return Optional.empty();
    }
    try {
      dom.leaveFrames();
      JsonNode view = wire.query(PageScript.PATH, Wire.script(VIEW));
      // A desktop window has scroll bars, which lie outside the view.
      offered = view.path("touch").asInt(0) > 0;
      return offered ? capture(view, longSide) : Optional.empty();
    } catch (DriverFailure failure) {
      offered = !failure.lacksCommand();
      return Optional.empty();
    }
  }

  private Optional<byte[]> capture(JsonNode view, int longSide) {
    double width = view.path("width").asDouble(0);
    double height = view.path("height").asDouble(0);
    if (width <= 0 || height <= 0) {
      return Optional.empty();
    }
    // Chrome drops the fractions of both the clip and the result.
    double drawn = Math.floor(Math.max(width, height)) * view.path("ratio").asDouble(1);
    ObjectNode request = Json.object().put("optimizeForSpeed", true);
    request
        .putObject("clip")
        .put("x", view.path("x").asDouble(0))
        .put("y", view.path("y").asDouble(0))
        .put("width", width)
        .put("height", height)
        .put("scale", Math.min(view.path("zoom").asDouble(1), (longSide + 0.25) / drawn));
    // A tab in the background is not drawn.
    if (view.path("hidden").asBoolean(false)) {
      wire.query(
          BrowserControls.DEVTOOLS, BrowserControls.command("Page.bringToFront", Json.object()));
    }
    return Optional.of(
        wire.image(
            BrowserControls.DEVTOOLS, BrowserControls.command("Page.captureScreenshot", request)));
  }
}
