package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import dev.devicedrive.step.Action;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The JSON Schema of a test's file, for editors. The resource describes each field; the actions and
 * their fields come from {@link Action}, so that they cannot differ from what is read.
 */
final class TestSchema {
  /** With a dot, so that it is not taken for a test. */
  static final String FILE = ".schema.json";

  private TestSchema() {}

  static ObjectNode json() {
    ObjectNode schema = resource();
    ObjectNode step = schema.at("/definitions/step").asObject();
    step.at("/properties/role")
        .asObject()
        .set("enum", Json.tree(Stream.of(Role.values()).map(Spelling::snake).toList()));
    step.at("/properties/action")
        .asObject()
        .set("enum", Json.tree(Stream.of(Action.values()).map(Action::word).toList()));
    for (Action action : Action.values()) {
      String fields =
          Stream.concat(action.fields().stream(), TestReader.OWN_STEP_FIELDS.stream())
              .filter(field -> !field.equals("ref"))
              .collect(Collectors.joining("|", "^(", ")$"));
      ObjectNode rule = step.withArrayProperty("allOf").addObject();
      rule.withObject("/if/properties/action").put("const", action.word());
      rule.withObject("/then/propertyNames").put("pattern", fields);
    }
    return schema;
  }

  private static ObjectNode resource() {
    try (InputStream in =
        Objects.requireNonNull(TestSchema.class.getResourceAsStream("test.schema.json"))) {
      return Json.MAPPER.readTree(in).asObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
