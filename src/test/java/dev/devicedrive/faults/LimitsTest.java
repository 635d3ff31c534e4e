package dev.devicedrive.faults;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Limits;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Each stated limit from both sides, in one server with a 256 MB heap that must survive them all.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Order(1)
class LimitsTest {
  private static final String START = "{'platformName':'Android'}";
  private static final String PAY = node("Button", "text='Pay' clickable='true'", 100, 300);
  private static final String RAW = "{'steps':{'action':'raw','method':'GET','path':'/big'}}";

  private final MockHub hub = new MockHub();
  private ServerProcess server;

  @BeforeAll
  void startServer(@TempDir Path scratch) {
    server =
        ServerProcess.in(scratch)
            .env(hub.environment())
            .env("MAX_ITERS", "500")
            .jvm("-Xmx256m")
            .start();
  }

  @BeforeEach
  void startSession() {
    server.call("startSession", START).ok();
  }

  @AfterEach
  void theServerGoesOn() {
    hub.reset();
    ToolResult after = server.call("screen");
    server.call("control", "{'status':'done','reason':'over'}").ok();
    assertThat(after.list()).contains("Pay");
  }

  @AfterAll
  void stopServer() {
    server.close();
    hub.close();
    assertThat(server.stderr()).doesNotContain("OutOfMemoryError");
  }

  @Test
  void aRequestLine() {
    assertThat(find(1, '"' + "x".repeat(Limits.REQUEST_LINE_BYTES - 200) + '"').toString())
        .contains("no matches");
    assertThat(
            find(2, '"' + "x".repeat(Limits.REQUEST_LINE_BYTES) + '"')
                .at("/error/message")
                .asString())
        .contains("limit of 4 MiB");
  }

  @Test
  void aRequestLineOfTinyValues() {
    assertThat(find(3, objects(Limits.REQUEST_LINE_BYTES / 3 - 100)).toString())
        .contains("BAD_INPUT");
  }

  @Test
  void aResponse() throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(108, 240, BufferedImage.TYPE_INT_RGB), "png", png);
    int bytes = Limits.RESPONSE_BYTES / 4 * 3;

    hub.on("GET /screenshot", MockHub.value(Arrays.copyOf(png.toByteArray(), bytes - 100)));
    assertThat(server.call("screen").ok().image()).isPresent();

    hub.on("GET /screenshot", MockHub.value(Arrays.copyOf(png.toByteArray(), bytes)));
    assertThat(server.call("screen").ok().field("hint")).contains("too large: over 32 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "語"})
  void aResponseOfTheLargestSizeAsASourceOrARawValue(String letter) {
    String text = letter.repeat((Limits.RESPONSE_BYTES - 100) / (letter.equals("x") ? 1 : 3));
    hub.on("GET /big", MockHub.value(text));
    assertThat(server.call("act", RAW).ok().text()).hasSizeLessThan(Limits.REPLY_CHARS + 10);

    hub.shows("<" + text);
    assertThat(server.call("screen").error()).isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void oneOversizedSourceAfterAnother() {
    String text = "x".repeat(Limits.RESPONSE_BYTES - 100);
    for (String start : new String[] {"<語", "<話", "<語"}) {
      hub.shows(start + text);
      assertThat(server.call("screen").error()).isEqualTo("LIMIT_EXCEEDED");
    }
  }

  @Test
  void aResponseOfTinyValues() {
    hub.on("GET /big", reply(objects(Limits.JSON_TOKENS / 2 - 100)));
    server.call("act", RAW).ok();

    hub.on("GET /big", reply(objects(10_000_000)));
    assertThat(server.call("act", RAW).field("message")).contains("too large");
  }

  @Test
  void aSourcesSize() {
    String row = node("TextView", "text='Row %06d'", 400, 500);
    int rows = (Limits.SOURCE_CHARS - 1000) / row.formatted(0).length();
    String body = String.join("", IntStream.range(0, rows).mapToObj(row::formatted).toList());

    hub.shows(android(PAY, body));
    assertThat(server.call("screen").ok().list()).contains("Pay");

    hub.shows(android(PAY, body, " ".repeat(1000)));
    assertRefused(server.call("screen"), Limits.SOURCE_CHARS);
  }

  @Test
  void aSourceOfTinyElements() {
    hub.shows(android(PAY, "<a/>".repeat(Limits.SOURCE_CHARS / 4 - 1000)));

    assertThat(server.call("screen").error()).isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void aSourcesDepth() {
    hub.shows(nested(Limits.SOURCE_DEPTH - 4));
    assertThat(server.call("act", "{'steps':{'action':'tap','target':'Pay'}}").ok().field("done"))
        .isEqualTo("1");

    hub.shows(nested(Limits.SOURCE_DEPTH));
    assertRefused(server.call("screen"), Limits.SOURCE_DEPTH);
  }

  @Test
  void anImagesPixels() {
    hub.screenshot(new BufferedImage(3333, 7500, BufferedImage.TYPE_INT_ARGB));
    assertThat(server.call("screen").ok().image()).isPresent();

    hub.screenshot(new BufferedImage(3334, 7500, BufferedImage.TYPE_BYTE_BINARY));
    assertThat(server.call("screen").ok().field("hint")).contains(Limits.IMAGE_PIXELS + " pixels");
  }

  @Test
  void theStepsOfABatch() {
    Map<String, String> look = Map.of("action", "expect", "target", "Pay");
    assertThat(
            server
                .call("act", Map.of("steps", nCopies(Limits.BATCH_STEPS, look)))
                .ok()
                .field("done"))
        .isEqualTo("100");

    assertRefused(
        server.call(
            "act", Map.of("steps", nCopies(Limits.BATCH_STEPS + 1, Map.of("action", "back")))),
        Limits.BATCH_STEPS);
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void openSessions() {
    List<Integer> starts =
        Stream.generate(() -> server.send("startSession", START))
            .limit(Limits.OPEN_SESSIONS - 1)
            .toList();
    List<String> ids = starts.stream().map(id -> server.await(id).ok().field("sessionId")).toList();

    assertRefused(server.call("startSession", START), Limits.OPEN_SESSIONS);
    assertThat(hub.commands("POST /session")).hasSize(Limits.OPEN_SESSIONS);
    ids.forEach(
        id ->
            server.call("control", Map.of("sessionId", id, "status", "done", "reason", "r")).ok());
  }

  private static void assertRefused(ToolResult reply, int limit) {
    assertThat(reply.error()).as(reply.text()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(reply.field("message")).contains(Integer.toString(limit));
  }

  private JsonNode find(int id, String value) {
    server.sendLine(
        "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"tools/call\",\"params\":{\"name\":\"screen\",\"arguments\":{\"find\":%s}}}"
            .formatted(id, value));
    return server.awaitResponse(id);
  }

  private static MockResponse reply(String value) {
    return new MockResponse.Builder().body("{\"value\":" + value + "}").build();
  }

  private static String objects(int count) {
    return "[" + "{},".repeat(count - 1) + "{}]";
  }

  private static String nested(int depth) {
    return android(
        "<android.view.View bounds='[0,0][1080,2400]'>".repeat(depth),
        PAY,
        "</android.view.View>".repeat(depth));
  }
}
