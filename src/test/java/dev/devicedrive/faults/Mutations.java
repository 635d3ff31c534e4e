package dev.devicedrive.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.SplittableRandom;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Seeded damage to sound inputs, which gets further into a reader than noise does. */
final class Mutations {
  private static final List<String> SPLINTERS =
      List.of(
          "\n",
          "\r",
          "\0",
          "\uFEFF",
          "\"",
          "'",
          "\\",
          "[",
          "]",
          "{",
          "}",
          "=",
          ":",
          "%s",
          "%",
          "#",
          "@",
          "/",
          "語",
          "data:",
          "\n\n",
          "99999999999999999999",
          "[".repeat(2000));
  private static final JsonNode ODD_VALUES =
      Json.MAPPER.readTree(
          """
          [null, true, 0, -1, 1.5, 1e400, -1e400, 2147483648, 9223372036854775807, 99999999999999999999, "", " ",
           "NaN", "Infinity", "-0", "1e999", "%s%", "\\u0000", "\\ud800", "../..", "e99999999999", "{", "[]", ",", "a\\nb",
           "+1000000000-12-31T23:59:59Z", [], [null], [[]], [{}], {}, {"a": null}]""");

  private final SplittableRandom random = new SplittableRandom(Long.getLong("storm.seed", 1));

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Still JSON, with one or two parts removed or of another kind. */
  JsonNode of(JsonNode sound) {
    JsonNode once = changed(sound);
    return random.nextBoolean() ? once : changed(once);
  }

  /** The text with bytes cut out, changed or put in; if it is JSON, half the time still JSON. */
  byte[] of(String sound) {
    if (random.nextBoolean() && Json.parse(sound).isPresent()) {
      return Json.MAPPER.writeValueAsBytes(of(Json.MAPPER.readTree(sound)));
    }
    byte[] bytes = sound.getBytes(UTF_8);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int from = random.nextInt(bytes.length + 1);
      int to =
          random.nextInt(10) == 0 ? bytes.length : Math.min(bytes.length, from + random.nextInt(6));
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      out.write(bytes, 0, from);
      out.writeBytes(
          random.nextBoolean()
              ? pick(SPLINTERS).getBytes(UTF_8)
              : new byte[] {(byte) random.nextInt()});
      out.write(bytes, to, bytes.length - to);
      bytes = out.toByteArray();
    }
    return bytes;
  }

  private JsonNode changed(JsonNode node) {
    if (node.isEmpty() || random.nextInt(8) == 0) {
      return ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
    }
    if (node instanceof ObjectNode object) {
      String name = pick(List.copyOf(object.propertyNames()));
      return random.nextInt(6) == 0
          ? object.deepCopy().without(name)
          : object.deepCopy().set(name, changed(object.get(name)));
    }
    ArrayNode array = node.asArray().deepCopy();
    int index = random.nextInt(array.size());
    array.set(index, changed(array.get(index)));
    return array;
  }
}
