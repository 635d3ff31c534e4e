package dev.devicedrive.testcase.file;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lays a test out for reading and for diffs: one line a step, and the bulky part last. */
public final class TestWriter {
  private TestWriter() {}

  /** Its parts come from a stored session, which is redacted. */
  public static RedactedText of(
      String name,
      String intent,
      ObjectNode start,
      List<ObjectNode> steps,
      Map<String, RecordedScreen> screens) {
    List<String> fields = new ArrayList<>();
    int folders = name.split("/", -1).length - 1;
    fields.add(
        field(
            "$schema",
            Json.quote((folders == 0 ? "./" : "../".repeat(folders)) + TestSchema.FILE)));
    fields.add(field("formatVersion", Integer.toString(TestReader.FORMAT_VERSION)));
    fields.add(field("name", Json.quote(name)));
    if (!intent.isEmpty()) {
      fields.add(field("intent", Json.quote(intent)));
    }
    fields.add(field("start", line(start)));
    fields.add(field("steps", block("[", steps.stream().map(TestWriter::line), "]")));
    Stream<String> known =
        screens.entrySet().stream().map(entry -> field(entry.getKey(), screen(entry.getValue())));
    fields.add(field("screens", block("{", known, "}")));
    return RedactedText.alreadyRedacted(block("{", fields.stream(), "}") + "\n");
  }

  static RedactedText schema() {
    return RedactedText.alreadyRedacted(Json.pretty(TestSchema.json()));
  }

  static String line(JsonNode json) {
    if (json.isObject()) {
      return json.propertyStream()
          .map(entry -> field(entry.getKey(), line(entry.getValue())))
          .collect(joining(", ", "{", "}"));
    }
    return json.isArray()
        ? json.valueStream().map(TestWriter::line).collect(joining(", ", "[", "]"))
        : Json.compact(json);
  }

  private static String screen(RecordedScreen screen) {
    List<String> fields = new ArrayList<>();
    fields.add(field("platform", Json.quote(screen.platform())));
    fields.add(field("size", Json.quote(screen.size())));
    Stream<String> controls = screen.controls().stream().map(control -> line(control.toJson()));
    fields.add(field("controls", block("[", controls, "]")));
    if (screen.signature() != null) {
      fields.add(field("signature", Json.compact(screen.signature())));
    }
    return block("{", fields.stream(), "}");
  }

  private static String field(String name, String value) {
    return Json.quote(name) + ": " + value;
  }

  private static String block(String open, Stream<String> items, String close) {
    String body = items.collect(joining(",\n"));
    return body.isEmpty()
        ? open + close
        : open + "\n  " + body.replace("\n", "\n  ") + "\n" + close;
  }
}
