package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static dev.devicedrive.insight.inspect.Reads.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TestTimingsTest {
  private static final String TIMINGS = "automobile:test-timings";
  private static final RunRecord.Device PIXEL =
      new RunRecord.Device("R5", "Pixel 8", "Android", "14", false, false);
  private static final RunRecord.Device IPHONE =
      new RunRecord.Device("sandbox-ios", "iPhone 14", "iOS", "17", true, true);

  private static ServerClient server;
  private static RunStore store;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    server = ServerProcess.in(scratch).startInProcess();
    assertHas(server.readJson(TIMINGS), "{'totalTests':0,'testTimings':[]}");
    store = new RunStore(new Workspace(new Settings(Map.of(), server.workspace()), null));
    run(100, "shop/buy", PIXEL, Status.PASSED, 90_000);
    run(6, "shop/buy", PIXEL, Status.PASSED, 1_000);
    run(5, "shop/buy", PIXEL, Status.HEALED, 2_000);
    run(4, "shop/buy", PIXEL, Status.FAILED, 3_000);
    run(3, "shop/buy", PIXEL, Status.ERROR, 60_000);
    run(2, "login", IPHONE, Status.PASSED, 5_000);
    run(1, "shop/cart/empty", PIXEL, Status.ERROR, 10);
    Fixtures.write(store.folder("cut").resolve("run.json"), "{\"formatVersion\":1,");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void sumsUpEachTestAndLeavesRunsWithoutAVerdictOutOfItsDuration() {
    JsonNode reply = server.readJson(TIMINGS);

    assertHas(reply, "{'totalTests':3,'totalSamples':6,'filters':{}}");
    assertHas(
        reply.path("aggregation"),
        "{'strategy':'mean','lookbackDays':90,'limit':1000,'orderBy':'lastRun','orderDirection':'desc'}");
    assertHas(reply.at("/testTimings/0"), "{'testClass':'shop/cart','averageDurationMs':null}");
    assertHas(reply.at("/testTimings/1"), "{'testClass':'','testMethod':'login','simulated':true}");
    assertHas(
        reply.at("/testTimings/2"),
        "{'testClass':'shop','testMethod':'buy','averageDurationMs':2000,'stdDevDurationMs':816,'sampleSize':4,"
            + "'successRate':0.5,'failureRate':0.25,'statusCounts':{'passed':2,'flaky':0,'failed':1,'skipped':1}}");
    assertThat(reply.path("warning").asString()).contains("run.json is damaged");
  }

  @ParameterizedTest
  @CsvSource({
    "orderDirection=asc,buy login empty",
    "orderBy=averageDuration,login buy empty",
    "orderDirection=ASC&orderBy=averageDuration,buy login empty",
    "orderBy=sampleSize&limit=1,buy",
    "limit=1&offset=1,login",
    "minSamples=2,buy",
    "minSamples=5&lookbackDays=101,buy",
    "lookbackDays=2,empty",
    "testClass=shop%2Fcart,empty",
    "testMethod=login,login",
    "deviceId=R5,empty buy",
    "deviceName=iPhone+14,login",
    "devicePlatform=ios,login",
    "deviceType=simulator,login",
    "deviceType=device&isCi=true,buy",
    "appVersion=v2,login",
    "gitCommit=c1f,empty",
    "jdkVersion=17&sessionUuid=s4,buy",
    "jdkVersion=1,''"
  })
  void filtersAndOrders(String query, String methods) {
    JsonNode reply = server.readJson(TIMINGS + "?" + query);

    assertThat(reply.has("error")).as("%s", reply).isFalse();
    assertThat(String.join(" ", each(reply.path("testTimings"), "testMethod"))).isEqualTo(methods);
  }

  @Test
  void aFilterOnWhatIsNeverRecordedIsAnErrorAndNotAnEmptyList() {
    assertHas(server.readJson(TIMINGS + "?gradleVersion=9"), "{'code':'UNSUPPORTED'}");
  }

  @Test
  void aReplayOfAMeasurementShowsInBothResources(@TempDir Path scratch) {
    try (ServerClient own = ServerProcess.in(scratch).startInProcess()) {
      String id = own.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      own.call(
              "act",
              "{'steps':[{'action':'tap','target':'Browse as guest'},{'action':'measureScroll','role':'list'}]}")
          .ok();
      own.call("control", "{'status':'done','reason':'Measured'}").ok();
      own.call("saveTestCase", Map.of("sessionId", id, "name", "shop/scroll", "cloud", false)).ok();
      own.call("runTestCase", "{'name':'shop/scroll','udids':['sandbox-android']}").ok();

      JsonNode timing = own.readJson(TIMINGS + "?devicePlatform=android").at("/testTimings/0");

      assertHas(
          timing, "{'testClass':'shop','testMethod':'scroll','successRate':1.0,'simulated':true}");
      assertThat(timing.path("averageDurationMs").asLong()).isPositive();
      assertThat(own.readJson("automobile:performance-results").path("results")).hasSize(2);
    }
  }

  private static void run(
      int daysAgo, String test, RunRecord.Device device, Status status, long millis) {
    Instant at = FakeTime.START.minus(Duration.ofDays(daysAgo)).minusSeconds(60);
    RunRecord.Result result =
        new RunRecord.Result(
            test,
            null,
            device,
            null,
            "v" + daysAgo,
            status,
            at,
            millis,
            "s" + daysAgo,
            null,
            1,
            1,
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of());
    store.write(
        new RunRecord(
            RunStore.newId(at),
            at,
            at,
            "c" + daysAgo + "ffee",
            daysAgo % 2 == 0,
            "17.0.9",
            List.of(result)));
  }
}
