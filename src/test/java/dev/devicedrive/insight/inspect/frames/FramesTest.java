package dev.devicedrive.insight.inspect.frames;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Json;
import org.junit.jupiter.api.Test;

class FramesTest {
  @Test
  void aBrowsersDroppedFramesAreCountedAtItsOwnRefreshRate() {
    FrameMetrics metrics =
        PageFrames.metrics(Json.MAPPER.readTree("{\"idle\":[10,10,90],\"frames\":[10,10,40,20]}"));

    assertThat(metrics.figures().toString())
        .contains(
            "\"jankCount\":2",
            "\"droppedFrames\":4",
            "\"frameRateFps\":50.0",
            "\"p50Ms\":10.0",
            "\"p90Ms\":40.0");
    assertThat(metrics.passed()).isFalse();
  }

  @Test
  void aPageThatIsSlowEvenAtRestIsNotTakenForASlowScreen() {
    FrameMetrics metrics =
        PageFrames.metrics(Json.MAPPER.readTree("{\"idle\":[50,50],\"frames\":[50,50]}"));

    assertThat(metrics.figures().path("droppedFrames").asInt()).isEqualTo(4);
  }

  @Test
  void noFramesAreAFailureAndNeverZeros() {
    assertThatThrownBy(() -> PageFrames.metrics(Json.object())).hasMessageContaining("no frame");
    assertThatThrownBy(
            () ->
                gfxinfo(
                    "Total frames rendered: 0\nJanky frames: 0 (0.00%)\n50th percentile: 4950ms"))
        .hasMessageContaining("saw no frame");
    assertThatThrownBy(() -> gfxinfo("No process found for: a.b"))
        .hasMessageContaining("No process");
  }

  @Test
  void aReportWithoutSingleFramesHasNoRate() {
    FrameMetrics metrics =
        gfxinfo(
            "Total frames rendered: 100\r\nJanky frames: 5 (5.00%)\r\n90th percentile: 9ms\r\n");

    assertThat(metrics.figures().propertyNames())
        .containsExactly("frameCount", "jankCount", "p90Ms");
    assertThat(metrics.method()).contains("no rate");
    assertThat(metrics.passed()).isTrue();
  }

  private static FrameMetrics gfxinfo(String report) {
    GfxInfo reports = new GfxInfo();
    reports.add(report);
    return reports.metrics();
  }
}
