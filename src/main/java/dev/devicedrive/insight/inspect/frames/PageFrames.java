package dev.devicedrive.insight.inspect.frames;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.device.webdriver.web.PageScript;
import dev.devicedrive.screen.Point;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Times a page's animation frames while a script scrolls it and puts it back. */
final class PageFrames {
  private static final int SCRIPT_TIMEOUT_MS = 30_000;

  /** {@code within} is a point of what is to scroll; without one, the main scroller does. */
  FrameMetrics measure(Driver driver, Optional<Point> within) {
    if (driver.kind().device() == Platform.IOS) {
      // XCUITest gives an asynchronous script no time until it is told to.
      driver.wire().query("/timeouts", Json.object().put("script", SCRIPT_TIMEOUT_MS));
    }
    JsonNode point = within.map(it -> Json.array().add(it.x()).add(it.y())).orElseGet(Json::array);
    return metrics(driver.wire().post("/execute/async", PageScript.MEASURE.with(point)));
  }

  static FrameMetrics metrics(JsonNode answer) {
    if (answer.path("still").asBoolean(false)) {
      throw ScrollMeasurer.nothingScrolls();
    }
    List<Double> frames = sorted(answer.path("frames"));
    if (frames.isEmpty()) {
      throw Failure.unsupported(
          "The page drew no frame, as happens while its tab is hidden.",
          "Bring it to the front and measure again.");
    }
    List<Double> idle = sorted(answer.path("idle"));
    double refresh =
        Math.min(FrameMetrics.LONGEST_REFRESH_MS, percentile(idle.isEmpty() ? frames : idle, 50));
    ObjectNode figures = Json.object().put("frameCount", frames.size());
    figures.put(
        "jankCount", frames.stream().filter(ms -> FrameMetrics.missed(ms, refresh) > 0).count());
    FrameMetrics.PERCENTILES.forEach(
        p -> figures.put("p" + p + "Ms", FrameMetrics.tenths(percentile(frames, p))));
    FrameMetrics.putFrameRate(figures, frames, refresh);
    return new FrameMetrics(
        figures, "Times between animation frames in the browser, which has no Android counters.");
  }

  private static List<Double> sorted(JsonNode times) {
    return times
        .valueStream()
        .filter(JsonNode::isNumber)
        .map(JsonNode::asDouble)
        .filter(ms -> ms > 0)
        .sorted()
        .toList();
  }

  private static double percentile(List<Double> sorted, int percent) {
    return sorted.get((sorted.size() * percent + 99) / 100 - 1);
  }
}
