package dev.devicedrive.insight.inspect.frames;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The figures of one measurement, and how they were taken. A figure that is absent is unknown. */
record FrameMetrics(ObjectNode figures, String method) {
  /** A measurement passes with up to this share of janky frames. */
  private static final double JANK_ALLOWED = 0.05;

  /** No screen is slower than 60 Hz, however slowly an app draws on it. */
  static final double LONGEST_REFRESH_MS = 1000.0 / 60;

  static final List<Integer> PERCENTILES = List.of(50, 90, 95, 99);

  boolean passed() {
    return figures.path("jankCount").asLong() <= JANK_ALLOWED * figures.path("frameCount").asLong();
  }

  /** Adds the frame rate and the dropped frames, from how long each frame was on screen. */
  static void putFrameRate(ObjectNode figures, List<Double> shownMs, double refreshMs) {
    double total = shownMs.stream().mapToDouble(ms -> ms).sum();
    figures.put("frameRateFps", tenths(1000 * shownMs.size() / total));
    figures.put("droppedFrames", shownMs.stream().mapToLong(ms -> missed(ms, refreshMs)).sum());
  }

  static long missed(double shownMs, double refreshMs) {
    return Math.max(0, Math.round(shownMs / refreshMs) - 1);
  }

  static double tenths(double value) {
    return Math.round(value * 10) / 10.0;
  }
}
