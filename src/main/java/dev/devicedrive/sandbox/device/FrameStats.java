package dev.devicedrive.sandbox.device;

import dev.devicedrive.sandbox.app.Shop;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Made-up frame times, drawn while the page scrolls, as {@code dumpsys gfxinfo} reports them. */
public final class FrameStats {
  private static final long VSYNC_NS = 16_666_667;
  private static final long BOOT_NS = 3_600_000_000_000L;
  private static final int DEADLINE_MS = 16;
  private static final int FLING_MS = 300;
  private static final int PROFILED = 120;

  /** How many frames took each number of milliseconds. */
  private final int[] histogram = new int[35];

  private long drawn;
  private long drawnAtReset;

  /** Draws the frames of a scroll that a finger drove for this long. */
  public void scrolled(double fingerMs) {
    long count = (long) ((Math.min(Math.max(0, fingerMs), 60_000) + FLING_MS) * 1e6 / VSYNC_NS);
    for (long i = 0; i < count; i++) {
      histogram[millis(drawn++)]++;
    }
  }

  void reset() {
    Arrays.fill(histogram, 0);
    drawnAtReset = drawn;
  }

  String report(boolean withFrames) {
    long total = drawn - drawnAtReset;
    int janky = slowerThan(DEADLINE_MS);
    String buckets =
        IntStream.range(5, histogram.length)
            .mapToObj(ms -> ms + "ms=" + histogram[ms])
            .collect(Collectors.joining(" "));
    String summary =
        String.format(
            Locale.ROOT,
            """
      Applications Graphics Acceleration Info:
      Uptime: %1$d Realtime: %1$d

      ** Graphics info for pid 4242 [%2$s] **

      Stats since: %3$dns
      Total frames rendered: %4$d
      Janky frames: %5$d (%6$.2f%%)
      Janky frames (legacy): %5$d (%6$.2f%%)
      50th percentile: %7$dms
      90th percentile: %8$dms
      95th percentile: %9$dms
      99th percentile: %10$dms
      Number Missed Vsync: %11$d
      Number High input latency: 0
      Number Slow UI thread: %5$d
      Number Slow bitmap uploads: 0
      Number Slow issue draw commands: 0
      Number Frame deadline missed: %5$d
      HISTOGRAM: %12$s
      """,
            vsync(drawn) / 1_000_000,
            Shop.APP_ID,
            vsync(drawnAtReset),
            total,
            janky,
            100.0 * janky / Math.max(1, total),
            percentile(50),
            percentile(90),
            percentile(95),
            percentile(99),
            slowerThan(2 * DEADLINE_MS),
            buckets);
    return withFrames ? summary + profile() : summary;
  }

  private String profile() {
    StringBuilder text = new StringBuilder("\n---PROFILEDATA---\n");
    text.append("Flags,IntendedVsync,Vsync,FrameDeadline,FrameCompleted,\n");
    for (long frame = Math.max(drawnAtReset, drawn - PROFILED); frame < drawn; frame++) {
      long start = vsync(frame);
      long end = start + millis(frame) * 1_000_000L;
      text.append("0,%s,%s,%s,%s,\n".formatted(start, start, start + VSYNC_NS, end));
    }
    return text.append("---PROFILEDATA---\n").toString();
  }

  private int slowerThan(int ms) {
    return Arrays.stream(histogram, ms + 1, histogram.length).sum();
  }

  /** With no frames, Android reports its slowest bucket. */
  private int percentile(int percent) {
    long total = drawn - drawnAtReset;
    return total == 0
        ? 4950
        : IntStream.range(0, histogram.length)
            .filter(ms -> (total - slowerThan(ms)) * 100 >= total * percent)
            .findFirst()
            .orElseThrow();
  }

  /** Each slow frame before this one has put it off by the refreshes that it missed. */
  private static long vsync(long frame) {
    long missed = 2 * ((frame + 36) / 97) + (frame + 14) / 29;
    return BOOT_NS + (frame + missed) * VSYNC_NS;
  }

  /** Mostly smooth, with a slow frame now and then. */
  private static int millis(long frame) {
    if (frame % 97 == 60) {
      return 34;
    }
    return frame % 29 == 14 ? 21 : 6 + (int) (frame * 5 % 7);
  }
}
