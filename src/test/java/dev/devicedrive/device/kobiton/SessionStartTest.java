package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.CREATE;
import static dev.devicedrive.testing.MockKobiton.UDID;
import static dev.devicedrive.testing.MockKobiton.created;
import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.notCreated;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static dev.devicedrive.testing.MockKobiton.session;
import static dev.devicedrive.testing.MockKobiton.text;
import static dev.devicedrive.testing.MockKobiton.toolError;
import static dev.devicedrive.testing.MockKobiton.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.device.kobiton.ledger.LedgerHistory.FailedStart;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class SessionStartTest extends KobitonFixture {
  private static final MockResponse BUSY = refusal(400, "The device is currently in use");
  private static final String NO_NUMBER = "{'value':{'sessionId':'wd-abc','capabilities':{}}}";

  @Test
  void theLeaseKnowsWhichCommandsKobitonLeavesOutOfATestCase() {
    Lease lease = start("https://example.com/a.apk");
    assertThat(List.of("/element/7/click", "/location", "/touch/perform"))
        .noneMatch(lease::omitsFromTestCase);
    assertThat(lease.omitsFromTestCase("/execute/sync")).isTrue();
  }

  @Test
  void startsWithNoReservationAndKobitonsCapabilities() {
    Lease lease = start("https://example.com/a.apk");

    var sent = kobiton.sent(CREATE).get(0).at("/capabilities/alwaysMatch").asObject();
    assertThat(sent.remove("kobiton:sessionDescription").asString())
        .matches("device-drive start-\\w{8}");
    assertThat(sent)
        .isEqualTo(
            tree(
                """
                {'platformName':'Android','appium:automationName':'UiAutomator2','appium:udid':'FAKE0001',
                 'appium:deviceName':'Pixel 8','appium:platformVersion':'14','appium:app':'https://example.com/a.apk',
                 'appium:newCommandTimeout':1800,'kobiton:sessionName':'Buy a bag',
                 'appium:noReset':true,'appium:fullReset':false,'appium:forceAppLaunch':true,
                 'appium:enforceAppInstall':true,'kobiton:app-install':'always',
                 'kobiton:includeSystemWindows':true,
                 'kobiton:scriptlessCapture':true,'kobiton:aiToolName':'Claude'}"""));
    assertThat(lease.traits()).containsExactly(Lease.Trait.RECORDED);
    assertThat(lease.handle().kobitonSessionId()).isEqualTo(9001);
    assertThat(lease.handle().liveViewUrl()).startsWith(kobiton.url() + "/devices/launch?id=501");
    assertThat(kobiton.requests()).hasSize(2);
  }

  @Test
  void theBasicAppiumRuntimeGetsTheAppUnderKobitonsName() {
    start(
        "kobiton-store:v71", tree("{'kobiton:runtime':'appium','sessionName':'Mine'}").asObject());

    JsonNode sent = kobiton.sent(CREATE).get(0).at("/capabilities/alwaysMatch");
    assertThat(sent.path("kobiton:app").asString()).isEqualTo("kobiton-store:v71");
    assertThat(sent.path("kobiton:sessionName").asString()).isEqualTo("Mine");
    assertThat(sent.has("appium:app")).isFalse();
  }

  @Test
  void findsTheSessionsNumberInEachEvidencedPlace() {
    kobiton.on(
        CREATE, "{'status':0,'sessionId':'wd-abc','value':{'kobitonSessionId':9002}}", NO_NUMBER);
    assertThat(start().handle().kobitonSessionId()).isEqualTo(9002);

    assertThat(start().handle().kobitonSessionId()).isNull();

    String elsewhere = session(9009, "START").replace("501", "502");
    kobiton.on(
        "GET /v1/sessions",
        "{'data':[%s,%s,%s]}".formatted(session(9000, "START"), session(9004, "START"), elsewhere));
    assertThat(start().handle().kobitonSessionId()).isEqualTo(9004);

    kobiton.on("GET /wd/hub/session/wd-abc", "{'value':{'kobitonSessionId':'9003'}}");
    assertThat(start().handle().kobitonSessionId()).isEqualTo(9003);
  }

  @Test
  void waitsForAReservedDeviceThroughRefusalsEvenAfterARestart() {
    reserve();
    provider = restarted(Map.of());
    MockResponse oldDialect =
        json(
            500, "{'status':13,'value':{'message':'No device matching the desired capabilities'}}");
    kobiton.on(CREATE, BUSY, notCreated("Try again"), oldDialect, created());

    assertThat(start().handle().sessionId()).isEqualTo("wd-abc");
    assertThat(progress).filteredOn(line -> line.contains("to be ready")).hasSize(3);
  }

  @Test
  void givesUpOnAReservedDeviceAtTheDeadline() {
    reserve();
    kobiton.on(CREATE, notCreated("device_unavailable"));

    assertThat(failure("DEVICE_UNAVAILABLE", this::start).path("cause").asString())
        .isEqualTo("unknown");
    assertThat(time.elapsed().toSeconds()).isEqualTo(120);
  }

  @Test
  void doesNotWaitWhereWaitingCannotHelp() {
    kobiton.on(CREATE, BUSY);
    failure("DEVICE_UNAVAILABLE", this::start);

    reserve();
    kobiton.on(CREATE, notCreated("Invalid capability: foo"), created(), BUSY);
    assertThat(message("UPSTREAM_ERROR", this::start)).contains("Invalid capability");

    start();
    failure("DEVICE_UNAVAILABLE", this::start);
    assertThat(time.elapsed()).isZero();
  }

  @Test
  void capabilitiesThatContradictTheDeviceAreNotTakenForABusyDevice() {
    reserve();
    kobiton.on(CREATE, notCreated("No device matching the desired capabilities"));

    failure("UPSTREAM_ERROR", () -> start(null, tree("{'platformVersion':'9'}").asObject()));

    assertThat(kobiton.requests(CREATE)).hasSize(1);
  }

  @Test
  void anAppThatWillNotInstallIsNotTakenForABusyDevice() {
    reserve();
    kobiton.on(CREATE, notCreated("Failed to install the app on the device: unavailable library"));

    failure("UPSTREAM_ERROR", this::start);

    assertThat(kobiton.requests(CREATE)).hasSize(1);
  }

  @Test
  void anAppThatWasParsingIsWaitedForThroughFailedPolls() {
    MockResponse busy = json(503, "");
    kobiton.on(
        "GET /v2/apps/parsing-status",
        json(200, "{'state':'PARSING'}"),
        busy,
        busy,
        busy,
        busy,
        json(200, "{'state':'FAILURE_PARSING'}"));

    failure("APP_PARSE_FAILED", () -> start("kobiton-store:v71", tree("{}").asObject()));

    assertThat(kobiton.requests(CREATE)).isEmpty();
  }

  @Test
  void waitsForADeviceThatWeHaveJustLeft() {
    start().release(true, false);
    kobiton.on(CREATE, BUSY, created());

    assertThat(start().handle().sessionId()).isEqualTo("wd-abc");
  }

  static Stream<MockResponse> lostAnswers() {
    return Stream.of(
        dropped(),
        refusal(408, "Timeout"),
        refusal(503, "Device service unavailable"),
        json(504, "<html>Time-out</html>"));
  }

  @ParameterizedTest
  @MethodSource("lostAnswers")
  void aLostCreateIsNeverSentAgainAndItsSessionIsNamed(MockResponse lost) {
    reserve();
    kobiton
        .on(CREATE, lost)
        .on("GET /v1/sessions", "{'data':[%s]}".formatted(session(9001, "START")));

    assertThat(failure("OUTCOME_UNKNOWN", this::start).path("kobitonSessionId").asInt())
        .isEqualTo(9001);
    assertThat(kobiton.requests(CREATE)).hasSize(1);
    assertThat(provider.history().failedStarts().get(0).error().path("kobitonSessionId").asInt())
        .isEqualTo(9001);
  }

  @Test
  void anOlderSessionOnTheDeviceIsNotTakenForTheLostOne() {
    time.sleep(Duration.ofMinutes(10));
    kobiton
        .on(CREATE, dropped())
        .on("GET /v1/sessions", "{'data':[%s]}".formatted(session(9001, "START")));

    JsonNode reply = failure("OUTCOME_UNKNOWN", this::start);

    assertThat(reply.has("kobitonSessionId")).isFalse();
    assertThat(reply.path("next").asString()).contains("listSessions");
  }

  @Test
  void aCancelledStartStillHandsOverItsSession() {
    Thread caller = Thread.currentThread();
    kobiton.on("GET /wd/hub/session/wd-abc", "{'value':{'kobitonSessionId':9001}}");
    kobiton.on(
        CREATE,
        request -> {
          caller.interrupt();
          return json(200, NO_NUMBER);
        });
    reserve();

    Lease lease = start();
    lease.release(true, false);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(lease.handle().kobitonSessionId()).isEqualTo(9001);
    assertThat(kobiton.requests("terminateReservation")).hasSize(1);
  }

  @Test
  void aFailedStartIsFoundByItsIdWithNoSecretInIt() {
    kobiton.on(CREATE, notCreated("Bad key " + MockKobiton.KEY));

    String id =
        failure(
                "UPSTREAM_ERROR",
                () -> start("kobiton-store:v71", tree("{'keyPassword':'hunter2222'}").asObject()))
            .path("startId")
            .asString();

    FailedStart start =
        restarted(Map.of("KOBITON_USER", "other"))
            .historyWithStart(id)
            .orElseThrow()
            .failedStart(id)
            .orElseThrow();
    assertThat(start.at()).isEqualTo(FakeTime.START);
    assertThat(start.udid()).isEqualTo(UDID);
    assertThat(start.app()).isEqualTo("kobiton-store:v71");
    assertThat(start.toString())
        .contains("UiAutomator2", "Bad key •••")
        .doesNotContain("hunter2222");
  }

  @Test
  void releasingEndsOurReservationUnlessItIsKept() {
    reserve();

    assertThat(start().release(true, true))
        .isEqualTo(tree("{'explorerUrl':'%s/sessions/9001/explorer'}".formatted(kobiton.url())));
    assertThat(kobiton.requests("terminateReservation")).isEmpty();

    start().release(true, false);
    start().release(true, false);
    assertThat(kobiton.sent("terminateReservation"))
        .singleElement()
        .matches(sent -> sent.path("reservationId").asInt() == 42);
  }

  @Test
  void releasingWarnsOfAReservationThatMayStillHold() {
    reserve();
    kobiton.on("terminateReservation", dropped());

    assertThat(start().release(false, false).path("warning").asString())
        .contains("Reservation 42 may still hold");
    assertThat(provider.history().endings()).isEmpty();
  }

  @Test
  void onlyTheSameAccountTakesASessionUpAgain() {
    SessionHandle handle = start().handle();

    assertThat(restarted(Map.of()).resume(handle).wire().get("/source").asString()).contains("Go");
    failure("NO_CREDENTIALS", () -> restarted(Map.of("KOBITON_USER", "other")).resume(handle));
  }

  @Test
  void namesTheCauseOfARefusalInOrderAndOffersFreeDevicesLikeIt() {
    kobiton.tool("reserveDevice", toolError("device_unavailable"));
    provider.sessions().terminate(9001, null);
    time.sleep(Duration.ofSeconds(100));

    assertThat(refusedWhen(false, true).path("cause").asString()).isEqualTo("offline");
    JsonNode cooling = refusedWhen(true, true);
    assertThat(cooling.path("cause").asString()).isEqualTo("cooldown");
    assertThat(cooling.path("retryAfterSeconds").asInt()).isEqualTo(200);
    assertThat(cooling.path("alternatives").findValuesAsString("udid"))
        .hasSize(3)
        .startsWith("twin")
        .doesNotContain("taken");

    time.sleep(Duration.ofSeconds(200));
    assertThat(refusedWhen(true, true).path("cause").asString()).isEqualTo("in_use");
    assertThat(refusedWhen(true, false).path("cause").asString()).isEqualTo("unknown");
    kobiton.tool("reserveDevice", toolError("device_unavailable: the pool is exhausted"));
    assertThat(refusedWhen(true, false).path("cause").asString()).isEqualTo("pool_exhausted");
    kobiton.tool("listDevices", text("{'devices':[{'udid':'FAKE0001','reservation_id':7}]}"));
    assertThat(refusedWhen(true, false).path("cause").asString()).isEqualTo("reserved");
  }

  @Test
  void aCooldownIsAnEstimateThatTheCloudCanRefute() {
    provider.sessions().terminate(9001, null);
    assertThat(device().retryAfterSeconds()).isEqualTo(300);

    start();

    assertThat(device().retryAfterSeconds()).isNull();
  }

  private JsonNode refusedWhen(boolean online, boolean booked) {
    kobiton.devices(
        MockKobiton.device(501, UDID, "Pixel 8", online, booked),
        MockKobiton.device(2, "a", "Galaxy S23", true, false),
        MockKobiton.device(3, "b", "Moto G", true, false),
        MockKobiton.device(4, "c", "Xperia", true, false),
        MockKobiton.device(5, "taken", "Pixel 8", true, true),
        MockKobiton.device(6, "twin", "Pixel 8", true, false));
    return failure("DEVICE_UNAVAILABLE", this::reserve);
  }
}
