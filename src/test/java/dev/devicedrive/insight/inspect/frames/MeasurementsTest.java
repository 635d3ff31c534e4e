package dev.devicedrive.insight.inspect.frames;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MeasurementsTest {
  private final FakeTime time = new FakeTime();
  private Workspace workspace;
  private Measurements store;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(new Settings(Map.of(), folder), null);
    store = new Measurements(workspace, time);
  }

  @ParameterizedTest
  @CsvSource({
    "limit,50,c b a",
    "limit,2,c b",
    "offset,2,a",
    "deviceId,B,b",
    "deviceSessionUuid,session-a,a",
    "startTime,2026-01-03T03:04:05Z,c b",
    "startTime,2026-01-03T04:04:06 01:00,c",
    "endTime,2026-01-03 03:04,a",
    "endTime,2026-01-03,b a",
    "endTime,1767323045000,a"
  })
  void givesTheNewestFirstWithinWhatWasAsked(String key, String value, String devices) {
    for (String device : List.of("a", "b", "c")) {
      add(store, device);
      time.sleep(Duration.ofDays(1));
    }

    JsonNode reply = store.read(new Fields(Json.object().put(key, value)));

    assertThat(String.join(" ", reply.path("results").findValuesAsString("deviceId")))
        .isEqualTo(devices);
    assertThat(reply.path("hasMore").asBoolean())
        .isEqualTo(key.equals("limit") && value.equals("2"));
    assertThat(reply.at("/range/endTime")).isEqualTo(reply.at("/results/0/timestamp"));
  }

  @Test
  void writersThatShareAnInstantLoseNothingAndThePagesAddUp() {
    IntStream.range(0, 120)
        .parallel()
        .forEach(n -> add(new Measurements(workspace, time), "d" + n));

    List<String> devices = new ArrayList<>();
    for (int offset = 0; offset >= 0; ) {
      JsonNode page = store.read(new Fields(Json.object().put("limit", 500).put("offset", offset)));
      assertThat(page.toString().length()).isLessThan(Limits.REPLY_CHARS);
      devices.addAll(page.path("results").findValuesAsString("deviceId"));
      offset = page.path("hasMore").asBoolean() ? page.path("nextOffset").asInt() : -1;
    }

    assertThat(devices).hasSize(120).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"formatVersion\":1,\"id\"", "{\"formatVersion\":1}", "{\"formatVersion\":2}"})
  void aDamagedOrNewerFileIsNamedAndCostsNoOtherResult(String text) throws IOException {
    Path odd = workspace.stored("performance/1700000000000000-0000000a.json");
    Fixtures.write(odd, text);
    add(store, "a");

    JsonNode reply = store.read(new Fields(Json.object()));

    assertThat(reply.path("results")).hasSize(1);
    assertThat(reply.path("warning").asString()).contains(odd.toString());
    assertThat(Files.readString(odd)).isEqualTo(text);
  }

  private static void add(Measurements to, String udid) {
    Device device =
        new Device(
            udid, null, "", "Android", "", "webdriver", Device.State.IN_USE, false, false, null);
    to.add(
        new SessionHandle(
            "session-" + udid, null, device, Json.object(), Json.object(), null, Map.of()),
        "app",
        new FrameMetrics(Json.object().put("frameCount", 9).put("jankCount", 0), "Counted."));
  }
}
