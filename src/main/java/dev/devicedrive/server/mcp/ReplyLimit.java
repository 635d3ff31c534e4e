package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Cuts a reply to the length limit, since hosts drop the middle of a longer one or move it to a
 * file. The JSON stays valid and keeps its small fields, and the text keeps whole lines.
 */
final class ReplyLimit {
  private static final String NOTE = "This reply was too long and is cut. Ask for less.";

  /** What is left after the note and a {@code nextOffset}. */
  private static final int ROOM = Limits.REPLY_CHARS - NOTE.length() - 60;

  private ReplyLimit() {}

  /**
   * The reply itself if it fits, else a cut copy that says so.
   *
   * @param offset where the reply's list starts, if its tool pages
   */
  static Reply fit(Reply reply, OptionalLong offset) {
    int textLength = reply.text().map(whole -> whole.text().length()).orElse(0);
    if (size(reply.json()) + textLength <= Limits.REPLY_CHARS) {
      return reply;
    }
    ObjectNode json = cutObject(reply.json(), Math.max(ROOM - textLength, ROOM / 3));
    Optional<RedactedText> text = reply.text().map(whole -> cutLines(whole, ROOM - size(json)));
    if (!text.equals(reply.text())) {
      json.remove("nextOffset"); // It would skip the lines that were cut here.
    }
    for (Map.Entry<String, JsonNode> whole : reply.json().properties()) {
      int kept = json.path(whole.getKey()).size();
      if (offset.isPresent() && whole.getValue().isArray() && kept < whole.getValue().size()) {
        json.put("nextOffset", offset.getAsLong() + kept);
      }
    }
    return new Reply(
        json.put("truncated", NOTE), text, reply.image(), reply.isError(), reply.afterSend());
  }

  private static RedactedText cutLines(RedactedText whole, int room) {
    String text = whole.text();
    if (text.length() <= room) {
      return whole;
    }
    int lineEnd = text.lastIndexOf('\n', room);
    // Stepping back by a code point keeps a surrogate pair whole.
    return whole.prefix(lineEnd > 0 ? lineEnd : text.offsetByCodePoints(room + 1, -1));
  }

  /** The node, or as much of it as is written in {@code room} characters. */
  private static Optional<JsonNode> cut(JsonNode node, int room) {
    if (size(node) <= room) {
      return Optional.of(node);
    }
    if (room < 20) {
      return Optional.empty();
    }
    if (node instanceof ObjectNode object) {
      return Optional.of(cutObject(object, room));
    }
    return Optional.of(node.isArray() ? cutArray(node, room) : cutText(node.asString(), room));
  }

  private static JsonNode cutText(String text, int room) {
    int keep = room - 3;
    while (Json.quote(Texts.shorten(text, keep)).length() > room) {
      keep = keep * 9 / 10;
    }
    return StringNode.valueOf(Texts.shorten(text, keep));
  }

  /** Keeps whole items from the start; only a first item that is too long alone is itself cut. */
  private static JsonNode cutArray(JsonNode items, int room) {
    ArrayNode kept = Json.array();
    int left = room - 2;
    for (JsonNode item : items) {
      left -= size(item) + 1;
      if (left < 0) {
        break;
      }
      kept.add(item);
    }
    if (kept.isEmpty()) {
      cut(items.get(0), room - 2).ifPresent(kept::add);
    }
    return kept;
  }

  /**
   * Fits the smallest fields first, giving each at most an equal share of the room that is left.
   */
  private static ObjectNode cutObject(ObjectNode object, int room) {
    Map<String, Integer> sizes = new HashMap<>();
    object.forEachEntry((name, value) -> sizes.put(name, size(value)));
    List<String> names =
        object.propertyNames().stream().sorted(Comparator.comparing(sizes::get)).toList();
    ObjectNode kept = Json.object().setAll(object);
    int left = room - 2;
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      int overhead = Json.quote(name).length() + 2;
      Optional<JsonNode> value = cut(object.get(name), left / (names.size() - i) - overhead);
      if (value.isPresent()) {
        kept.set(name, value.get());
        left -= overhead + size(value.get());
      } else {
        kept.remove(name);
      }
    }
    return kept;
  }

  private static int size(JsonNode node) {
    return Json.compact(node).length();
  }
}
