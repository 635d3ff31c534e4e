package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One argument of a tool. Its schema only guides the model: handlers read values leniently, through
 * {@link dev.devicedrive.core.Fields}. Schemas keep to the keywords that every host passes on, so a
 * default or a limit belongs in the description.
 */
public final class Param {
  private final String name;
  private final ObjectNode schema;
  private final boolean required;

  private Param(String name, ObjectNode schema, boolean required) {
    this.name = name;
    this.schema = schema;
    this.required = required;
  }

  public static Param string(String name) {
    return new Param(name, type("string"), false);
  }

  public static Param integer(String name) {
    return new Param(name, type("integer"), false);
  }

  public static Param bool(String name) {
    return new Param(name, type("boolean"), false);
  }

  /** An object with any fields. */
  public static Param object(String name) {
    return new Param(name, schemaOf(List.of()), false);
  }

  public static Param choice(String name, String... choices) {
    ObjectNode schema = type("string");
    Arrays.stream(choices).forEach(schema.putArray("enum")::add);
    return new Param(name, schema, false);
  }

  /** One of an enum's constants, spelt as {@code Fields.choice} shows them. */
  public static Param choice(String name, Class<? extends Enum<?>> type) {
    return choice(
        name, Arrays.stream(type.getEnumConstants()).map(Spelling::camel).toArray(String[]::new));
  }

  public static Param strings(String name) {
    return new Param(name, type("array").set("items", type("string")), false);
  }

  /** An array of flat objects. Checking each item's names is the handler's job. */
  public static Param objects(String name, Param... fields) {
    return new Param(name, type("array").set("items", schemaOf(List.of(fields))), false);
  }

  public Param describe(String description) {
    return new Param(name, schema.deepCopy().put("description", description), required);
  }

  public Param required() {
    return new Param(name, schema, true);
  }

  public String name() {
    return name;
  }

  public boolean isRequired() {
    return required;
  }

  /** The schema of an object with these fields. One host refuses any without "properties". */
  static ObjectNode schemaOf(List<Param> fields) {
    ObjectNode schema = type("object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = Json.array();
    for (Param field : fields) {
      properties.set(field.name, field.schema);
      if (field.required) {
        required.add(field.name);
      }
    }
    return required.isEmpty() ? schema : schema.set("required", required);
  }

  private static ObjectNode type(String type) {
    return Json.object().put("type", type);
  }
}
