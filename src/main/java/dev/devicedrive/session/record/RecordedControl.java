package dev.devicedrive.session.record;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A control as the recording saw it. Text that is absent is empty.
 *
 * @param at its centre in pixels of the image; empty where it has no place of its own, as in a list
 */
public record RecordedControl(Role role, String label, String id, Optional<Point> at) {

  public static RecordedControl parse(JsonNode json) {
    if (!(json instanceof ObjectNode object)) {
      throw Failure.badInput("A control must be a JSON object.", "Correct or delete it.");
    }
    Fields fields = new Fields(object).only(List.of("role", "label", "id", "x", "y"));
    return new RecordedControl(
        fields.choice("role", Role.class).orElseThrow(() -> Fields.missing("role")),
        fields.verbatim("label").orElse(""),
        fields.verbatim("id").orElse(""),
        fields
            .decimal("x")
            .flatMap(x -> fields.decimal("y").map(y -> new Point(x.intValue(), y.intValue()))));
  }

  /** Whether a query's own words and role name it; its row is not known. */
  public boolean isNamedBy(Target.Query query) {
    String text = query.text();
    return text != null
        && (query.role() == null || query.role() == role)
        && (isIdIn(query)
            || (!label.isEmpty() && TextMatch.same(Labels.parts(text).get(0), label)));
  }

  /** Whether the query's words are its id. */
  public boolean isIdIn(Target.Query query) {
    String text = query.text();
    return text != null && !id.isEmpty() && (text.equals(id) || text.endsWith(":id/" + id));
  }

  /** A copy with its label and its id replaced. */
  public RecordedControl withTexts(UnaryOperator<String> replace) {
    return new RecordedControl(role, replace.apply(label), replace.apply(id), at);
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("role", Spelling.snake(role));
    if (!label.isEmpty()) {
      json.put("label", label);
    }
    if (!id.isEmpty()) {
      json.put("id", id);
    }
    at.ifPresent(point -> json.put("x", point.x()).put("y", point.y()));
    return json;
  }
}
