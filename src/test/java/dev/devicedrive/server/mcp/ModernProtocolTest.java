package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP 2026-07-28, seen through a real process that gets no handshake. */
class ModernProtocolTest {
  private static final String META = "io.modelcontextprotocol/";
  private static final String UPDATED = "notifications/resources/updated";

  @TempDir static Path scratch;
  private static ServerProcess server;

  @BeforeAll
  static void start() {
    server = toy().startUninitialized();
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.stdout() + server.stderr()).doesNotContain(ToyServer.SECRET, "WARN");
  }

  @Test
  void discoveryGivesTheVersionTheCapabilitiesAndTheInstructions() {
    JsonNode result = request("server/discover", "{}").path("result");

    assertThat(result.path("supportedVersions").toString()).contains("2026-07-28");
    assertThat(result.at("/capabilities/resources/subscribe").asBoolean()).isTrue();
    assertThat(result.path("instructions").asString()).contains("startSession");
    assertThat(result.path("_meta").path(META + "serverInfo").path("name").asString())
        .isEqualTo("device-drive");
  }

  @Test
  void aHostMayProbeAndThenShakeHandsAndBothErasListTheSame() {
    try (ServerProcess both = toy().startUninitialized()) {
      assertThat(both.request("server/discover", params("{}")).has("result")).isTrue();
      both.initialize("older-host");

      assertThat(both.call("echo", "{'text':'a'}").field("client")).isEqualTo("older-host");
      Map.of(
              "tools/list",
              "tools",
              "resources/list",
              "resources",
              "resources/templates/list",
              "resourceTemplates")
          .forEach(
              (method, list) ->
                  assertThat(both.request(method, params("{}")).path("result").path(list))
                      .isNotEmpty()
                      .containsExactlyInAnyOrderElementsOf(
                          both.request(method, "{}").path("result").path(list)));
    }
  }

  @Test
  void aCallIsReadLenientlyAndKnowsItsClient() {
    ToolResult result = call("echo", "{'text':5,'times':'2','userIntent':'Why'}");

    assertThat(result.ok().text())
        .isEqualTo("{\"text\":\"55\",\"client\":\"modern-host\",\"intent\":\"Why\"}");
    assertThat(result.raw().path("resultType").asString()).isEqualTo("complete");
    assertThat(call("echo", "{}").field("message")).contains("\"text\" is required.");
    assertThat(call("echo", "[1]").error()).isEqualTo("BAD_INPUT");
  }

  @Test
  void aClientNeedNotNameItself() {
    ObjectNode params = params("{'name':'echo','arguments':{'text':'a'}}");
    params.withObjectProperty("_meta").remove(META + "clientInfo");

    assertThat(ToolResult.of(server.request("tools/call", params)).field("client"))
        .isEqualTo("unknown");
  }

  @Test
  void repliesAreRedactedAndMayHoldAnImageOrABlob() {
    assertThat(call("misbehave", "{'how':'failure'}").field("message")).isEqualTo("No •••.");
    assertThat(call("shapes", "{}").raw().at("/content/1").toString())
        .contains("\"type\":\"image\"", "\"data\":\"AAAA\"");
    assertThat(
            request("resources/read", "{'uri':'automobile:blob'}")
                .at("/result/contents/0/blob")
                .asString())
        .isEqualTo("/wA=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          resources/read       | {'uri':'automobile:none'}   | -32602 | None. List them.
          resources/read       | {'uri':'automobile:bad'}    | -32602 | Bad •••. Mend it.
          resources/read       | {'uri':'automobile:broken'} | -32603 | device-drive failed
          tools/call           | {'name':'ecco'}             | -32602 | Did you mean "echo"?
          subscriptions/listen | {}                          | -32602 | notifications
          ping                 | {}                          | -32601 | ping
          """)
  void errorsHaveTheCodesOfThisRevision(String method, String params, int code, String message) {
    JsonNode error = request(method, params).path("error");

    assertThat(error.path("code").asInt()).isEqualTo(code);
    assertThat(error.path("message").asString()).contains(message);
  }

  @Test
  void anUnknownVersionIsRefusedWithTheSupportedOne() {
    ObjectNode params = params("{}");
    params.withObjectProperty("_meta").put(META + "protocolVersion", "2099-01-01");

    JsonNode error = server.request("tools/list", params).path("error");

    assertThat(error.path("code").asInt()).isEqualTo(-32022);
    assertThat(error.at("/data/supported").toString()).contains("2026-07-28");
  }

  @Test
  void callsReportProgressKeepTheirOrderAndCanBeCancelled() {
    ObjectNode held =
        params("{'name':'act','arguments':{'sessionId':'a','name':'1','gate':'never'}}");
    held.withObjectProperty("_meta").put("progressToken", "token");
    int running = server.sendRequest("tools/call", held);
    int next =
        server.sendRequest(
            "tools/call", params("{'name':'act','arguments':{'sessionId':'a','name':'2'}}"));
    JsonNode progress =
        server.claim(
            "progress",
            message -> message.at("/params/message").asString("").equals("Waiting with •••"));
    call("act", "{'sessionId':'b','name':'other session'}").ok();

    server.cancel(running);

    server.await(next).ok();
    assertThat(progress.at("/params/progressToken").asString()).isEqualTo("token");
    assertThat(call("events", "{}").text()).isEqualTo("{\"events\":[\"other session\",\"2\"]}");
    assertThat(server.hasAnswered(running)).isFalse();
  }

  @Test
  void eachListenerHearsOfItsOwnUrisUntilItIsCancelledOrTheInputEnds() {
    try (ServerProcess own = toy().startUninitialized()) {
      int first = listen(own, "automobile:apps?deviceId=1");
      int second = listen(own, "automobile:apps?deviceId=1");
      int other = listen(own, "automobile:devices/booted");
      own.request("tools/call", params("{'name':'change'}"));
      own.cancel(first);
      own.request("tools/call", params("{'name':'change'}"));

      assertThat(own.notifications("notifications/subscriptions/acknowledged"))
          .map(ModernProtocolTest::subscriptionId)
          .containsExactly(first, second, other);
      assertThat(own.notifications(UPDATED))
          .allMatch(update -> update.path("uri").asString().equals("automobile:apps?deviceId=1"))
          .map(ModernProtocolTest::subscriptionId)
          .containsExactlyInAnyOrder(first, second, second);

      own.closeStdin();

      assertThat(own.awaitExit()).isZero();
      assertThat(subscriptionId(own.awaitResponse(second).path("result"))).isEqualTo(second);
      assertThat(own.hasAnswered(first)).isFalse();
    }
  }

  private static int listen(ServerProcess process, String uri) {
    return process.sendRequest(
        "subscriptions/listen",
        params("{'notifications':{'resourceSubscriptions':['" + uri + "']}}"));
  }

  private static int subscriptionId(JsonNode message) {
    return message.path("_meta").path(META + "subscriptionId").asInt();
  }

  private static ToolResult call(String tool, String arguments) {
    return ToolResult.of(
        request("tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}"));
  }

  private static JsonNode request(String method, String params) {
    return server.request(method, params(params));
  }

  /** These parameters with the {@code _meta} that each request of this revision carries. */
  private static ObjectNode params(String json) {
    ObjectNode params = Json.MAPPER.readTree(json.replace('\'', '"')).asObject();
    ObjectNode meta = params.putObject("_meta").put(META + "protocolVersion", "2026-07-28");
    meta.putObject(META + "clientCapabilities");
    meta.putObject(META + "clientInfo").put("name", "modern-host").put("version", "1");
    return params;
  }

  private static Launch toy() {
    return ServerProcess.in(scratch).mainClass(ToyServer.class);
  }
}
