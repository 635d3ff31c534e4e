package dev.devicedrive.server.mcp;

import static dev.devicedrive.testing.Fixtures.redacted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ReplyLimitTest {
  private static final String LINE = "[e1] button \"Add to cart\"";

  @Test
  void aReplyOfExactlyTheLimitIsUntouched() {
    Reply reply = Reply.of(Json.object()).withText(redacted("x".repeat(Limits.REPLY_CHARS - 2)));

    assertThat(ReplyLimit.fit(reply, OptionalLong.empty())).isSameAs(reply);
  }

  @Test
  void aCutListKeepsWholeItemsAndSaysWhereToGoOn() {
    Map<String, String> device = Map.of("udid", "x".repeat(90));
    Reply reply = Reply.of(Map.of("devices", Collections.nCopies(900, device), "total", 2000));

    JsonNode json = ReplyLimit.fit(reply, OptionalLong.of(40)).json();

    assertThat(json.get("devices")).hasSizeBetween(280, 300).containsOnly(Json.tree(device));
    assertThat(json.get("nextOffset").asInt()).isEqualTo(40 + json.get("devices").size());
    assertThat(json.get("total").asInt()).isEqualTo(2000);
  }

  @Test
  void aHugeValueGivesWayToTheElementList() {
    Reply reply =
        Reply.of(Map.of("value", "\"".repeat(90_000), "iter", 3)).withText(redacted(LINE));

    Reply cut = ReplyLimit.fit(reply, OptionalLong.empty());

    assertThat(cut.text()).contains(redacted(LINE));
    assertThat(cut.json().get("value").asString()).endsWith("\"…");
    assertThat(cut.json().propertyNames()).containsExactlyInAnyOrder("value", "iter", "truncated");
  }

  @Test
  void textIsCutBetweenLinesAndLosesAnOffsetThatWouldSkipSome() {
    Reply reply =
        Reply.of(Map.of("nextOffset", 5000)).withText(redacted((LINE + "\n").repeat(5000)));

    Reply cut = ReplyLimit.fit(reply, OptionalLong.of(0));

    assertThat(cut.text().orElseThrow().text().lines()).hasSizeGreaterThan(1000).containsOnly(LINE);
    assertThat(cut.json().propertyNames()).containsExactly("truncated");
  }

  @Test
  void anyShapeFitsAndKeepsItsSmallFields() {
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      ObjectNode json = Json.object().put("sessionId", "s1").set("value", tree(random, 200_000));
      Reply reply = Reply.of(json).withText(redacted("🙂".repeat(random.nextInt(20_000))));

      Reply cut = ReplyLimit.fit(reply, OptionalLong.of(0));

      assertThat(Json.compact(cut.json()) + cut.text().orElseThrow())
          .hasSizeLessThanOrEqualTo(Limits.REPLY_CHARS);
      assertThat(cut.json().get("sessionId").asString()).isEqualTo("s1");
    }
  }

  private static JsonNode tree(Random random, int size) {
    int kind = size < 50 ? 0 : random.nextInt(3);
    if (kind == 0) {
      return Json.tree("a\"\u0001🙂".repeat(size / 12));
    }
    int children = 1 + random.nextInt(1 << random.nextInt(12));
    ArrayNode array = Json.array();
    ObjectNode object = Json.object();
    for (int i = 0; i < Math.min(children, size / 10); i++) {
      JsonNode child = tree(random, size / children - 1);
      array.add(child);
      object.set("key" + i, child);
    }
    return kind == 1 ? array : object;
  }
}
