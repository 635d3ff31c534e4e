package dev.devicedrive.insight.inspect.frames;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the reports of {@code dumpsys gfxinfo PACKAGE framestats} that were taken since one reset.
 */
final class GfxInfo {
  private static final String TABLE = "---PROFILEDATA---";
  private static final double SHORTEST_REFRESH_MS = 4;

  /**
   * Each frame's completion time, keyed by its intended start. One report has only the last 120
   * frames.
   */
  private final SortedMap<Long, Long> frames = new TreeMap<>();

  private String latest = "";

  void add(String report) {
    latest = report;
    String[] parts = report.split(TABLE, -1);
    for (int i = 1; i < parts.length; i += 2) {
      addTable(parts[i].strip().lines().map(line -> List.of(line.strip().split(",", -1))).toList());
    }
  }

  FrameMetrics metrics() {
    Optional<Long> total = number("Total frames rendered");
    Optional<Long> janky = number("Janky frames");
    if (total.isEmpty() || janky.isEmpty()) {
      throw Failure.unsupported(
          "gfxinfo has no frame figures for the app: "
              + Json.quote(Texts.shorten(latest.strip(), 120))
              + ".",
          "They need Android 6 or later, and the app running in front.");
    }
    if (total.get() == 0) {
      throw Failure.unsupported(
          "The screen scrolled, but gfxinfo saw no frame: the app draws by itself, as games and Flutter do.",
          "Use the profiler of the app's own framework.");
    }
    ObjectNode figures = Json.object().put("frameCount", total.get()).put("jankCount", janky.get());
    FrameMetrics.PERCENTILES.forEach(p -> copy(p + "th percentile", "p" + p + "Ms", figures));
    copy("Number Missed Vsync", "missedVsyncCount", figures);
    copy("Number Slow UI thread", "slowUiThreadCount", figures);
    copy("Number Frame deadline missed", "frameDeadlineMissedCount", figures);
    if (frames.size() < 2) {
      return new FrameMetrics(
          figures, "dumpsys gfxinfo, which gave no times of single frames, so no rate.");
    }
    putFrameRate(figures);
    return new FrameMetrics(figures, "dumpsys gfxinfo.");
  }

  /** An app draws nothing between swipes, so a pause counts only while a frame was unfinished. */
  private void putFrameRate(ObjectNode figures) {
    List<Long> starts = List.copyOf(frames.keySet());
    List<Double> gaps =
        IntStream.range(1, starts.size())
            .mapToObj(i -> (starts.get(i) - starts.get(i - 1)) / 1e6)
            .toList();
    double refresh =
        gaps.stream()
            .filter(ms -> ms >= SHORTEST_REFRESH_MS)
            .reduce(FrameMetrics.LONGEST_REFRESH_MS, Math::min);
    List<Double> shown = new ArrayList<>();
    frames.forEach(
        (start, end) -> {
          double drawing = Math.max(1, Math.ceil((end - start) / 1e6 / refresh)) * refresh;
          shown.add(
              shown.size() < gaps.size() ? Math.min(drawing, gaps.get(shown.size())) : drawing);
        });
    FrameMetrics.putFrameRate(figures, shown, refresh);
  }

  /** A flag marks a frame that is slow by design, such as a window's first. */
  private void addTable(List<List<String>> rows) {
    List<String> header = rows.isEmpty() ? List.of() : rows.get(0);
    for (List<String> row : rows) {
      long start = cell(row, header.indexOf("IntendedVsync"));
      long end = cell(row, header.indexOf("FrameCompleted"));
      if (cell(row, header.indexOf("Flags")) == 0 && start > 0 && end > start) {
        frames.put(start, end);
      }
    }
  }

  private static long cell(List<String> row, int column) {
    boolean isNumber = column >= 0 && column < row.size() && row.get(column).matches("\\d{1,18}");
    return isNumber ? Long.parseLong(row.get(column)) : -1;
  }

  private void copy(String label, String field, ObjectNode figures) {
    number(label).ifPresent(value -> figures.put(field, value));
  }

  /**
   * The first number with this label, which is the total for the process. Each window repeats the
   * label.
   */
  private Optional<Long> number(String label) {
    Matcher line = Pattern.compile("(?m)^\\s*" + label + ": (\\d{1,18})").matcher(latest);
    return line.find() ? Optional.of(Long.valueOf(line.group(1))) : Optional.empty();
  }
}
