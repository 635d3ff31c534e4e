package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How a step names its target. */
public final class TargetJson {
  static final List<String> FIELDS = List.of("ref", "target", "role", "near", "x", "y");
  private static final String FORMS =
      "Give one of: ref; target, role and near, in any combination; x and y.";

  /** What {@code to} takes for a ref. A bare number is a label there. */
  private static final Pattern REF = Pattern.compile("[\\[@]?(e\\d{1,9})]?");

  private TargetJson() {}

  /** A target in the fields of a step. */
  public static ObjectNode toJson(Target target) {
    ObjectNode json = Json.object();
    if (target instanceof Target.Ref ref) {
      json.put("ref", ref.ref());
    } else if (target instanceof Target.At at) {
      json.put("x", Math.round(at.x())).put("y", Math.round(at.y()));
    } else if (target instanceof Target.Query query) {
      json.put("target", query.text())
          .put("role", query.role() == null ? null : Spelling.snake(query.role()))
          .put("near", query.near());
    }
    return json.removeNulls();
  }

  /** A drag's {@code to}: a ref, a label, or an object with target, role and near. */
  static Optional<Target> to(Fields fields) {
    if (fields
        .node("to")
        .filter(to -> to.isObject() || to.asString("").startsWith("{\""))
        .isPresent()) {
      return fields
          .object("to")
          .flatMap(to -> parse(new Fields(to).only(List.of("ref", "target", "role", "near"))));
    }
    return fields
        .text("to")
        .map(
            text -> {
              Matcher ref = REF.matcher(text);
              return ref.matches()
                  ? new Target.Ref(ref.group(1))
                  : new Target.Query(text, null, null);
            });
  }

  /** The value of {@code to} for a query: its label alone, where that reads back the same. */
  static JsonNode toValue(Target.Query query) {
    String text = query.text();
    return text != null
            && query.role() == null
            && query.near() == null
            && !REF.matcher(text).matches()
            && !text.startsWith("{")
        ? Json.tree(text)
        : toJson(query);
  }

  static Target required(Fields fields) {
    return parse(fields).orElseThrow(() -> Failure.badInput("This action needs a target.", FORMS));
  }

  static Optional<Target> parse(Fields fields) {
    List<Target> given =
        Stream.of(ref(fields), query(fields), point(fields, "x", "y"))
            .<Target>flatMap(Optional::stream)
            .toList();
    if (given.size() > 1) {
      throw Failure.badInput("The step names its target in two ways, which could disagree.", FORMS);
    }
    return given.stream().findFirst();
  }

  static Optional<Target.At> point(Fields fields, String x, String y) {
    if (fields.has(x) != fields.has(y)) {
      throw Failure.badInput(
          "%s and %s go together.".formatted(x, y), "Give both, in pixels of the screen's image.");
    }
    return fields.decimal(x).map(across -> new Target.At(across, fields.decimal(y).orElseThrow()));
  }

  /** Takes {@code e4} also as {@code [e4]}, {@code @e4} or {@code 4}. */
  private static Optional<Target.Ref> ref(Fields fields) {
    return fields
        .text("ref")
        .map(
            ref -> {
              String number =
                  ref.toLowerCase(Locale.ROOT).replaceFirst("^[\\[@]?e?(\\d{1,9})]?$", "$1");
              if (!number.matches("\\d{1,9}")) {
                throw Failure.badInput(
                    "A ref looks like e4.",
                    "Copy it from the list, or give a label or id as target.");
              }
              return new Target.Ref("e" + number);
            });
  }

  public static Optional<Target.Query> query(Fields fields) {
    String text = fields.text("target").orElse(null);
    Role role = fields.choice("role", Role.class).orElse(null);
    String near = fields.text("near").orElse(null);
    return text == null && role == null && near == null
        ? Optional.empty()
        : Optional.of(new Target.Query(text, role, near));
  }
}
