package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static dev.devicedrive.testing.MockKobiton.text;
import static dev.devicedrive.testing.MockKobiton.toolError;
import static dev.devicedrive.testing.MockKobiton.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.testing.MockKobiton;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import okhttp3.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class HostedEndpointTest extends KobitonFixture {
  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void reservesOverJsonOrEventsWithOrWithoutASessionId(boolean events, boolean sessionIds) {
    kobiton.hostedForm(events, sessionIds);

    assertThat(reserve().reservationId()).isEqualTo(42);

    assertThat(kobiton.sent("reserveDevice"))
        .containsExactly(
            tree("{'udid':'FAKE0001','durationMinutes':30,'userIntent':'Try the shop'}"));
    var headers = kobiton.requests("reserveDevice").get(0).getHeaders();
    assertThat(headers.get("Authorization"))
        .isEqualTo(Credentials.basic("demo", MockKobiton.KEY, UTF_8));
    assertThat(headers.get("Mcp-Session-Id")).isEqualTo(sessionIds ? "mcp-1" : null);
    assertThat(headers.get("MCP-Protocol-Version")).isEqualTo("2025-03-26");
    assertThat(kobiton.requests("notifications/initialized")).hasSize(1);
    assertThat(kobiton.requests("DELETE /mcp")).hasSize(sessionIds ? 1 : 0);
  }

  static Stream<JsonNode> payloads() {
    return Stream.of(
        text("{'reservationId':'42'}"),
        text("{'data':{'device':{'id':501},'reservation_id':42}}"),
        text("{'reservation':{'id':42,'status':'RESERVED'}}"),
        text("{'id':42,'status':'RESERVED'}"),
        text("[{'reservation_id':42}]"),
        text("Reserved.\n```json\n{'reservation_id':42}\n```"),
        text("Device reserved. Reservation ID: 42"),
        text("{'error':null,'success':true,'reservation_id':42}"),
        tree("{'structuredContent':{'reservation_id':42}}"),
        tree("{'content':[],'structuredContent':{'result':{'reservation_id':42}}}"),
        tree(
            "{'content':[{'type':'text','text':'Done'},{'type':'text','text':'{\\'reservation_id\\':42}'}]}"),
        tree(
            "{'content':[{'type':'resource','resource':{'uri':'k:1','text':'{\\'reservation_id\\':42}'}}]}"),
        tree("{'reservation_id':42}"));
  }

  @ParameterizedTest
  @MethodSource("payloads")
  void findsTheReservationWhereverTheResultHoldsIt(JsonNode result) {
    kobiton.tool("reserveDevice", result);

    assertThat(reserve().reservationId()).isEqualTo(42);
  }

  static Stream<JsonNode> refusals() {
    return Stream.of(
        toolError("device_unavailable"),
        toolError("{'error':'device_unavailable','message':'Try later'}"),
        toolError("{'error':{'code':'device_unavailable','message':'Try later'}}"),
        toolError("{'error':{'error':{'message':'The device is currently in use','code':400}}}"),
        toolError("Error: {'error':{'message':'device_unavailable','code':409}}"),
        text("{'error':{'error':{'message':'device_unavailable'}}}"),
        text("{'success':false,'message':'device_unavailable'}"),
        text("{'status':'device_unavailable'}"),
        text("{'code':'device_unavailable','message':'Try later'}"),
        toolError("{'reason':'device_unavailable','message':'Try later'}"),
        text("device_unavailable"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void readsARefusalHoweverItIsWrapped(JsonNode result) {
    kobiton.tool("reserveDevice", result);

    failure("DEVICE_UNAVAILABLE", this::reserve);
    assertThat(provider.history().reservations()).isEmpty();
  }

  @Test
  void readsARefusalThatIsAJsonRpcError() {
    kobiton.on(
        "reserveDevice",
        request ->
            kobiton.rpc(request, "error", tree("{'code':-32603,'message':'device_unavailable'}")));

    failure("DEVICE_UNAVAILABLE", this::reserve);
  }

  @Test
  void passesOnARefusalThatIsNotAboutTheDevice() {
    kobiton.tool(
        "reserveDevice",
        toolError("{'error':{'message':'durationMinutes is too long','code':400}}"));

    assertThat(message("UPSTREAM_ERROR", this::reserve)).contains("durationMinutes is too long");
  }

  static Stream<MockResponse> lostAnswers() {
    return Stream.of(
        dropped(),
        refusal(408, "Timeout"),
        new MockResponse.Builder().code(503).setHeader("Retry-After", 0).build(),
        json(504, "<html>Gateway Time-out</html>"),
        json(200, "<html>Sign in to the network</html>"),
        new MockResponse.Builder()
            .setHeader("Content-Type", "text/event-stream")
            .body(": open\n\n")
            .build());
  }

  @ParameterizedTest
  @MethodSource("lostAnswers")
  void neverSendsALostReserveAgainAndNamesTheHoldThatItMayHaveMade(MockResponse lost) {
    kobiton.on("reserveDevice", lost);
    kobiton.tool(
        "listDevices",
        text(
            "{'devices':[{'udid':'OTHER','reservation_id':7},{'udid':'FAKE0001','reservation_id':43}]}"));

    assertThat(failure("OUTCOME_UNKNOWN", this::reserve).path("reservationId").asInt())
        .isEqualTo(43);
    assertThat(kobiton.requests("reserveDevice")).hasSize(1);
  }

  @Test
  void doubtsAReserveThatFailedBehindTheEndpoint() {
    kobiton.tool("reserveDevice", toolError("{'error':{'message':'Bad Gateway','code':502}}"));

    failure("OUTCOME_UNKNOWN", this::reserve);
  }

  @Test
  void aFailedHandshakeLeavesNoDoubt() {
    kobiton.on("initialize", dropped());
    failure("UPSTREAM_ERROR", this::reserve);

    kobiton.on("initialize", refusal(401, "Unauthorized"));
    failure("AUTH_FAILED", this::reserve);

    assertThat(kobiton.requests("reserveDevice")).isEmpty();
  }

  @Test
  void followsNoRedirect() {
    try (MockKobiton elsewhere = new MockKobiton()) {
      MockResponse moved =
          new MockResponse.Builder()
              .code(307)
              .setHeader("Location", elsewhere.url() + "/mcp")
              .build();
      kobiton.on("reserveDevice", moved);

      assertThat(message("UPSTREAM_ERROR", this::reserve)).contains("redirect");
      assertThat(elsewhere.requests()).isEmpty();
    }
  }

  @Test
  void goesThroughTheProxyOfTheEnvironment() {
    provider =
        restarted(
            Map.of(
                "KOBITON_PORTAL",
                "http://kobiton.invalid",
                "HTTP_PROXY",
                kobiton.url().replace("//", "//ann:pw@")));

    assertThat(reserve().reservationId()).isEqualTo(42);
    var headers = kobiton.requests("reserveDevice").get(0).getHeaders();
    assertThat(headers.get("Host")).isEqualTo("kobiton.invalid");
    assertThat(headers.get("Proxy-Authorization")).isEqualTo(Credentials.basic("ann", "pw"));
  }

  @Test
  void givesBackAReservationWhoseCallWasCancelled() {
    Thread caller = Thread.currentThread();
    kobiton.on(
        "reserveDevice",
        request -> {
          caller.interrupt();
          return kobiton.rpc(request, "result", text("{'reservation_id':42}"));
        });

    assertThatThrownBy(this::reserve).isInstanceOf(Cancelled.class);
    assertThat(kobiton.sent("terminateReservation").get(0).path("reservationId").asInt())
        .isEqualTo(42);
  }

  @Test
  void reservingWhatWeHoldGivesThatReservation() {
    kobiton.tool("reserveDevice", text("{'reservation_id':42}"), toolError("device_unavailable"));

    assertThat(reserve()).isEqualTo(reserve());
  }

  @Test
  void ourReservationThatIsOverCountsAsEndedAndAnUnknownOneDoesNot() {
    reserve();
    kobiton.tool(
        "terminateReservation",
        toolError("{'error':{'message':'Reservation not found','code':404}}"));

    provider.reservations().end(42, "Done");

    assertThat(provider.history().reservationOf(MockKobiton.UDID, time.now())).isEmpty();
    failure("NOT_FOUND", () -> provider.reservations().end(77, "Done"));
  }

  @Test
  void savesATestCaseAndThenNamesIt() {
    String id = "0b9f6c1e-2f43-4c55-9d1a-6a1b2c3d4e5f";
    kobiton.tool("saveTestCase", text("{'test_case':{'id':'" + id + "'}}"));
    kobiton.tool("updateTestCase", text("{}"), toolError("Name is taken"));

    kobiton.on("GET /v1/sessions/9001", MockKobiton.session(9001, "COMPLETE"));
    var saved = provider.testCases().save(9001, "Login", "Keep it", progress::add);

    assertThat(saved.testCaseId()).isEqualTo(id);
    assertThat(saved.warning()).isNull();
    assertThat(kobiton.sent("saveTestCase"))
        .containsExactly(tree("{'sessionId':9001,'userIntent':'Keep it'}"));
    assertThat(kobiton.sent("updateTestCase").get(0).path("modifications"))
        .isEqualTo(tree("[{'action':'update_info','name':'Login'}]"));
    assertThat(provider.testCases().save(9001, "Login", "Keep it", progress::add).warning())
        .contains("Name is taken");
  }
}
