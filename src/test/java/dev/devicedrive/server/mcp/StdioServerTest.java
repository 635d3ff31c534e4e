package dev.devicedrive.server.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Lines, the handshake and the ways of stopping, seen through a real process. */
class StdioServerTest {
  private static final String INITIALIZE = "{'jsonrpc':'2.0','id':0,'method':'initialize'}\n";

  @TempDir static Path scratch;
  private static ServerProcess server;

  @BeforeAll
  static void start() {
    server = toy().jvm("-Xmx48m").start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  static Stream<Arguments> badLines() {
    return Stream.of(
        arguments("not JSON", "{nope", -32700, ""),
        arguments("two messages", "{} {}", -32700, ""),
        arguments("not UTF-8", "{'jsonrpc':'2.0','id':1,'method':'é'}", -32700, ""),
        arguments("too deep", "[".repeat(100_000), -32700, ""),
        arguments("a batch", "[{'jsonrpc':'2.0','id':1,'method':'ping'}]", -32600, ""),
        arguments("a number", "42", -32600, ""),
        arguments("null", "null", -32600, ""),
        arguments("a null id", "{'jsonrpc':'2.0','id':null,'method':'ping'}", -32600, ""),
        arguments("an object id", "{'jsonrpc':'2.0','id':{},'method':'ping'}", -32600, ""),
        arguments("no version", "{'id':2,'method':'ping'}", -32600, "2"),
        arguments("no method", "{'jsonrpc':'2.0','id':'x'}", -32600, "\"x\""),
        arguments("list params", "{'jsonrpc':'2.0','id':3,'method':'a','params':[]}", -32602, "3"),
        arguments("no tool name", "{'jsonrpc':'2.0','id':4,'method':'tools/call'}", -32602, "4"),
        arguments("unknown method", "{'jsonrpc':'2.0','id':'5','method':'a'}", -32601, "\"5\""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badLines")
  void aBadLineGetsAnErrorAndTheServerGoesOn(String kind, String line, int code, String id) {
    server.sendBytes((quoted(line) + "\n").getBytes(ISO_8859_1));

    JsonNode response = server.claim(kind, message -> message.has("error"));
    assertThat(response.at("/error/code").asInt()).isEqualTo(code);
    assertThat(response.path("id").toString()).isEqualTo(id);
    server.call("events").ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'jsonrpc':'2.0','id':7,'method':'ping','params':{'a':' | '}}                        | 7
          {'method':'ping','params':{'id':1,'a':'                 | '},'jsonrpc':'2.0','id':8} | 8
          {'method':'ping','params':{'id':1,'a':'                 | ','id':2}}                 | ``
          """)
  void aLineLargerThanTheHeapIsRefusedUnderItsOwnId(String head, String tail, String id) {
    server.sendBytes(quoted(head).getBytes(UTF_8));
    for (int megabytes = 0; megabytes < 50; megabytes++) {
      server.sendBytes("x".repeat(1 << 20).getBytes(UTF_8));
    }
    server.sendLine(quoted(tail));

    JsonNode response = server.claim("a refusal", message -> message.has("error"));
    assertThat(response.at("/error/message").asString()).contains("limit of 4 MiB");
    assertThat(response.path("id").toString()).isEqualTo(id);
    server.call("events").ok();
  }

  @Test
  void theLimitOnALineIsExact() {
    String ping = quoted("{'jsonrpc':'2.0','id':9,'method':'ping'}");
    String longest = " ".repeat(Limits.REQUEST_LINE_BYTES - ping.length()) + ping;

    server.sendLine(longest + "\r");
    assertThat(server.awaitResponse(9).has("result")).isTrue();
    server.sendLine(" " + longest);
    assertThat(server.claim("a refusal", message -> message.has("error")).toString())
        .contains("limit");
  }

  @Test
  void blankLinesNotificationsAndResponsesGetNoAnswerAndAMarkIsSkipped() {
    int before = server.messages().size();
    server.sendLine("\n \t\r\n\uFEFF");
    server.notify("notifications/unheard-of", "{}");
    server.notify("notifications/cancelled", "{'requestId':999}");
    server.sendLine(quoted("{'jsonrpc':'2.0','id':1,'result':{}}"));
    server.sendLine(quoted("\uFEFF{'jsonrpc':'2.0','id':10,'method':'ping'}\r"));

    assertThat(server.awaitResponse(10).path("result").toString()).isEqualTo("{}");
    assertThat(server.messages()).hasSize(before + 1);
  }

  @ParameterizedTest
  @CsvSource({"2024-11-05, 2024-11-05", "2025-06-18, 2025-06-18", "2026-07-28, 2025-11-25"})
  void theHandshakeAgreesOnAVersionAndExplainsTheLoop(String offered, String agreed) {
    JsonNode result =
        server.request("initialize", Map.of("protocolVersion", offered)).get("result");

    assertThat(result.path("protocolVersion").asString()).isEqualTo(agreed);
    assertThat(result.at("/serverInfo/name").asString()).isEqualTo("device-drive");
    assertThat(result.at("/capabilities/resources/subscribe").asBoolean()).isTrue();
    assertThat(result.path("instructions").asString()).contains("startSession", "money", "data");
  }

  @Test
  void beforeTheHandshakeOnlyPingWorksAndAfterItNothingIsHeld() {
    Map<Integer, JsonNode> replies =
        replies(
            toy()
                .pipe(
                    quoted(
                        """
                        {'jsonrpc':'2.0','id':1,'method':'server/discover'}
                        {'jsonrpc':'2.0','id':2,'method':'ping'}
                        {'jsonrpc':'2.0','id':3,'method':'tools/list'}
                        {'jsonrpc':'2.0','id':4,'method':'initialize'}
                        {'jsonrpc':'2.0','id':5,'method':'tools/list'}\
                        """)));

    assertThat(replies.get(1).at("/error/code").asInt()).isEqualTo(-32602);
    assertThat(replies.get(2).has("result")).isTrue();
    assertThat(replies.get(3).at("/error/message").asString()).contains("initialize");
    assertThat(replies.get(5).at("/result/tools")).isNotEmpty();
  }

  @Test
  void aHandshakeMayHaveUnknownFieldsButNotMistypedOnes() {
    JsonNode extras =
        server.request(
            "initialize",
            "{'capabilities':{'new':1,'elicitation':{'form':{'new':true}}},'clientInfo':{'name':'a'}}");
    JsonNode mistyped = server.request("initialize", "{'clientInfo':{'name':[]}}");

    assertThat(extras.has("result")).isTrue();
    assertThat(mistyped.at("/error/code").asInt()).isEqualTo(-32602);
    assertThat(mistyped.at("/error/message").asString()).contains("clientInfo.name");
  }

  @Test
  void onlyAKnownLogLevelIsAccepted() {
    assertThat(server.request("logging/setLevel", "{'level':'debug'}").has("result")).isTrue();
    assertThat(server.request("logging/setLevel", "{'level':'loud'}").at("/error/code").asInt())
        .isEqualTo(-32602);
  }

  @Test
  void theRevisionWithBatchesAnswersEachInOneArrayWithoutItsCancelledCalls() {
    String cancel = "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':3}}";
    String batch =
        String.join(
            ",",
            call(1, "start", "{}"),
            call(2, "act", "{}"),
            call(3, "free", "{'gate':'never'}"),
            cancel,
            "42");
    String script =
        "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-03-26'}}\n"
            + ("[]\n[" + cancel + "]\n[" + batch.replace("\n", "") + "]");

    List<JsonNode> lines =
        toy().pipe(quoted(script)).stdout().lines().map(Json.MAPPER::readTree).toList();

    assertThat(lines).hasSize(3);
    assertThat(lines.get(1).at("/error/code").asInt()).isEqualTo(-32600);
    assertThat(lines.get(2))
        .map(response -> response.path("id").toString())
        .containsExactlyInAnyOrder("1", "2", "");
    assertThat(lines.get(2))
        .filteredOn(response -> response.has("id"))
        .allSatisfy(response -> assertThat(sessions(response)).containsExactly("s1"));
  }

  @Test
  void aPipedScriptRunsAsWrittenAndIsAllAnsweredBeforeExit() {
    StringBuilder script = new StringBuilder(INITIALIZE);
    List<String> tools = List.of("start", "act", "act", "control", "start", "act");
    for (int id = 1; id <= tools.size() * 500; id++) {
      script.append(call(id, tools.get((id - 1) % tools.size()), "{}"));
      if (id % tools.size() == 0) {
        script.append(call(-id, "control", "{}"));
      }
    }

    Map<Integer, JsonNode> replies = replies(toy().pipe(quoted(script.toString())));

    assertThat(replies).hasSize(1 + 3500);
    for (int round = 0; round < 500; round++) {
      assertThat(sessions(replies.get(round * 6 + 3))).containsExactly("s" + (round * 2 + 1));
      assertThat(sessions(replies.get(round * 6 + 4))).isEmpty();
      assertThat(sessions(replies.get(round * 6 + 6))).containsExactly("s" + (round * 2 + 2));
    }
  }

  @Test
  void twoCallsWithOneIdAreBothAnswered() {
    server.sendLine(quoted(call(11, "free", "{'gate':'same id'}").repeat(2)));
    server.call("open", "{'gate':'same id'}");

    assertThat(List.of(server.await(11), server.await(11))).noneMatch(ToolResult::isError);
  }

  @Test
  void aSignalInterruptsTheRunningCallAndAnswersNothingMore() {
    try (ServerProcess stopped = toy().start()) {
      int running = stopped.send("act", "{'gate':'never'}");
      int queued = stopped.send("act", "{}");
      stopped.awaitStderr("act is held");

      assertThat(stopped.sigint().awaitExit()).isEqualTo(130);
      assertThat(stopped.stderr()).contains("act is interrupted");
      assertThat(List.of(running, queued)).noneMatch(stopped::hasAnswered);
    }
  }

  @Test
  void whenTheHostIsGoneACallIsNotWaitedFor() throws Exception {
    Process process = toy().command().redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try {
      process.getInputStream().close();
      try (var stdin = process.getOutputStream()) {
        stdin.write(quoted(INITIALIZE + call(1, "act", "{'gate':'never'}")).getBytes(UTF_8));
      }
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void underAuditTheServerItselfDemandsTheStrictIntent() {
    String strict = "[partner=example exp-07/pay] " + "x".repeat(60) + " | contact:qa@example.com";
    try (ServerProcess audited = toy().env("DEVICE_DRIVE_INTENT_POLICY", "audit").start()) {
      assertThat(audited.tools().at("/0/inputSchema/required").toString()).contains("userIntent");
      assertThat(audited.call("act").error()).isEqualTo("BAD_INPUT");
      assertThat(audited.call("act", "{'userIntent':'To pay'}").error()).isEqualTo("BAD_INPUT");
      assertThat(audited.call("events", Map.of("userIntent", strict)).text())
          .isEqualTo("{\"events\":[]}");
    }
  }

  private static Launch toy() {
    return ServerProcess.in(scratch).mainClass(ToyServer.class);
  }

  private static String call(int id, String tool, String arguments) {
    return "{'jsonrpc':'2.0','id':%d,'method':'tools/call','params':{'name':'%s','arguments':%s}}\n"
        .formatted(id, tool, arguments);
  }

  private static String quoted(String json) {
    return json.replace('\'', '"');
  }

  private static Map<Integer, JsonNode> replies(Finished run) {
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    return run.stdout()
        .lines()
        .map(Json.MAPPER::readTree)
        .collect(toMap(reply -> reply.path("id").asInt(), reply -> reply));
  }

  private static List<String> sessions(JsonNode response) {
    return ToolResult.of(response)
        .json()
        .get("sessions")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }
}
