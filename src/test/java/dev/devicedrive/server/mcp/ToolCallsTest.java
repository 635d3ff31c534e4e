package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Limits;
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
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the server does around every tool and resource, seen through a real process. */
class ToolCallsTest {
  @TempDir static Path scratch;
  private static ServerProcess server;

  @BeforeAll
  static void start() {
    server = ServerProcess.in(scratch).mainClass(ToyServer.class).start();
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.stdout() + server.stderr()).doesNotContain(ToyServer.SECRET);
  }

  @Test
  void schemasArePlainAndAnnotationsLeaveOutTheDefaults() {
    JsonNode tools = server.tools();

    assertThat(tools.get(0).toString())
        .isEqualTo(
            """
            {"name":"echo","description":"Repeats.","inputSchema":{"type":"object","properties":{\
            "text":{"type":"string","description":"What to say"},"times":{"type":"integer"},\
            "userIntent":{"type":"string"}},"required":["text"]},\
            "annotations":{"readOnlyHint":true}}\
            """);
    assertThat(tools.at("/1/inputSchema/properties").toString())
        .isEqualTo(
            """
            {"flag":{"type":"boolean"},"order":{"type":"string","enum":["a","b"]},\
            "caps":{"type":"object","properties":{}},\
            "udids":{"type":"array","items":{"type":"string"}},\
            "steps":{"type":"array","items":{"type":"object","properties":{\
            "action":{"type":"string"}},"required":["action"]}},"userIntent":{"type":"string"}}\
            """);
    assertThat(tools.at("/1/annotations").toString())
        .isEqualTo("{\"readOnlyHint\":false,\"destructiveHint\":false,\"idempotentHint\":true}");
    assertThat(tools.at("/2/annotations").toString()).isEqualTo("{\"readOnlyHint\":false}");
  }

  @Test
  void argumentsAreReadAsModelsSendThem() {
    ToolResult result =
        server.call("echo", "{'text':5,'times':'2','wait_for_previous':true,'userIntent':'Why'}");

    assertThat(result.ok().text())
        .isEqualTo("{\"text\":\"55\",\"client\":\"test-client\",\"intent\":\"Why\"}");
  }

  @Test
  void argumentsMayBeAbsentNullOrInsideAString() {
    assertThat(ToolResult.of(server.request("tools/call", "{'name':'events'}")).isError())
        .isFalse();
    ToolResult.of(server.request("tools/call", "{'name':'events','arguments':null}")).ok();
    JsonNode quoted =
        server.request("tools/call", Map.of("name", "echo", "arguments", "{\"text\":\"a\"}"));
    assertThat(ToolResult.of(quoted).field("text")).isEqualTo("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'text':'a','tims':2}                  | Did you mean "times"?
          {'text':'a','user_intent':'b'}         | Did you mean "userIntent"?
          {}                                     | "text" is required.
          {'text':' '}                           | "text" is required.
          [1]                                    | "arguments" must be a JSON object
          {'text':'a','userIntent':'b\\nc'}      | one line
          {'text':'a','userIntent':{}}           | must be text
          {'text':'a','userIntent':'[partner=x'} | 110 to 145 characters
          """)
  void badArgumentsAreRefusedWithTheirCause(String arguments, String cause) {
    ToolResult result = server.call("echo", arguments);

    assertThat(result.error()).isEqualTo("BAD_INPUT");
    assertThat(result.field("message")).contains(cause);
  }

  @Test
  void anUnknownToolNamesTheNearest() {
    assertThat(server.request("tools/call", "{'name':'ecco'}").path("error").toString())
        .isEqualTo(
            "{\"code\":-32602,\"message\":\"Unknown tool \\\"ecco\\\". Did you mean \\\"echo\\\"?\"}");
  }

  @Test
  void textOfAnyScriptComesBackWholeUnderThePosixLocale() {
    String text = "é日本 שלום 🙂 \" \\ \n\u2028.";

    assertThat(server.call("echo", Map.of("text", text)).field("text")).isEqualTo(text);
  }

  @Test
  void anImageFollowsTheJsonAndAnEmptyTextIsLeftOut() {
    assertThat(server.call("shapes").raw().path("content").toString())
        .isEqualTo(
            "[{\"type\":\"text\",\"text\":\"{}\"},"
                + "{\"type\":\"image\",\"data\":\"AAAA\",\"mimeType\":\"image/png\"}]");
  }

  @Test
  void aFailureIsARedactedErrorThatMayCarryTheScreen() {
    String body = "{\"error\":\"NOT_FOUND\",\"message\":\"No •••.\",\"next\":\"Look again.\"}";
    ToolResult thrown = server.call("misbehave", "{'how':'failure'}");
    ToolResult returned = server.call("misbehave", "{'how':'failureWithScreen'}");

    assertThat(thrown.text()).isEqualTo(body);
    assertThat(returned.text()).isEqualTo(body + "\n[e1] button");
    assertThat(thrown.error()).isEqualTo(returned.error());
  }

  @ParameterizedTest
  @ValueSource(strings = {"exception", "linkage", "overflow", "null", "unwritable"})
  void aFaultOfOursIsAnsweredWithoutItsTrace(String how) {
    ToolResult result = server.call("misbehave", Map.of("how", how));

    assertThat(result.error()).isEqualTo("INTERNAL_ERROR");
    assertThat(result.text()).doesNotContain("ToyServer", "Broke on");
    server.call("events").ok();
  }

  @Test
  void tracesAndChatterGoToStderrRedacted() {
    server.call("misbehave", "{'how':'exception'}");

    server.awaitStderr("IllegalStateException: Broke on •••");
    assertThat(server.stderr()).contains("A library's chatter");
  }

  @Test
  void aFaultAfterTheReplyIsOnlyLogged() {
    int id = server.send("misbehave", "{'how':'afterSend'}");
    server.await(id).ok();

    server.awaitStderr("UnsupportedOperationException");
    server.call("events").ok();
    assertThat(server.messages()).filteredOn(m -> m.path("id").asInt(0) == id).hasSize(1);
  }

  @Test
  void aCallThatGivesUpUnaskedIsStillAnswered() {
    JsonNode response = server.awaitResponse(server.send("misbehave", "{'how':'cancelled'}"));

    assertThat(response.at("/error/code").asInt()).isEqualTo(-32603);
  }

  @Test
  void aLongReplyIsRedactedAndThenCut() {
    ToolResult result = server.call("echo", Map.of("text", ToyServer.SECRET + "x", "times", 9000));

    assertThat(result.text()).hasSizeBetween(25_000, Limits.REPLY_CHARS).doesNotContain("marker");
    assertThat(result.field("client")).isEqualTo("test-client");
    assertThat(result.field("truncated")).contains("cut");
  }

  @Test
  void aNoticeIsAddedToTheReplyOfTheCallThatRaisedIt() {
    assertThat(server.call("change").field("notice")).isEqualTo("Stored in HOME");
    assertThat(server.call("events").json().has("notice")).isFalse();
  }

  @Test
  void resourcesAndTemplatesAreListedApart() {
    assertThat(server.request("resources/list", "{}").findValuesAsString("uri"))
        .containsExactly("automobile:devices/booted");
    assertThat(server.request("resources/templates/list", "{}").findValuesAsString("uriTemplate"))
        .containsExactly("automobile:apps{?deviceId}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"automobile:apps?b=1&deviceId=2", "automobile:files/x/y%20z.txt", "other:a b%"})
  void everyUriReachesTheReaderAsWritten(String uri) {
    assertThat(server.readJson(uri).path("read").asString()).isEqualTo(uri);
  }

  @Test
  void aBlobIsLossless() {
    assertThat(server.readResource("automobile:blob").path("blob").asString()).isEqualTo("/wA=");
  }

  @ParameterizedTest
  @CsvSource({
    "automobile:none, -32002, None. List them.",
    "automobile:bad, -32602, Bad •••. Mend it.",
    "automobile:slow, -32603, Slow. Wait.",
    "automobile:broken, -32603, device-drive failed",
    "'', -32602, \"uri\" is required"
  })
  void aFailedReadIsAJsonRpcError(String uri, int code, String message) {
    JsonNode error = server.request("resources/read", Map.of("uri", uri)).path("error");

    assertThat(error.path("code").asInt()).isEqualTo(code);
    assertThat(error.path("message").asString()).startsWith(message);
  }

  @Test
  void onlySubscribedUrisThatMatchAreNotified() {
    server.subscribe("automobile:devices/booted");
    server.sendRequest("resources/subscribe", "{'uri':'automobile:apps?deviceId=1'}");
    server.call("change");
    server.sendRequest("resources/unsubscribe", "{'uri':'automobile:apps?deviceId=1'}");
    server.call("change");

    assertThat(server.notifications("notifications/resources/updated"))
        .map(params -> params.path("uri").asString())
        .containsExactly("automobile:apps?deviceId=1");
  }
}
