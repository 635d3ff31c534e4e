package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A command's parameters. Where drivers accept several names for one, any of them will do. */
record Arguments(JsonNode json) {
  Optional<String> optional(String... names) {
    return Arrays.stream(names).flatMap(name -> Json.text(json.path(name)).stream()).findFirst();
  }

  String text(String... names) {
    return optional(names).orElseThrow(() -> invalid("'" + names[0] + "' is required"));
  }

  double number(String name) {
    String text = text(name);
    if (!text.matches("-?\\d{1,15}(\\.\\d+)?([eE]-?\\d{1,2})?")) {
      throw invalid("'" + name + "' must be a number");
    }
    return Double.parseDouble(text);
  }

  double number(String name, double fallback) {
    return optional(name).isPresent() ? number(name) : fallback;
  }

  Arguments inner(String name) {
    return new Arguments(json.path(name));
  }

  List<Arguments> list(String name) {
    if (!json.path(name).isArray()) {
      throw invalid("'" + name + "' must be an array");
    }
    return json.path(name).valueStream().map(Arguments::new).toList();
  }

  /** The strings of an array, or one string alone. */
  List<String> texts(String name) {
    JsonNode value = json.path(name);
    return value.isArray()
        ? value.valueStream().map(item -> Json.text(item).orElse("")).toList()
        : Json.text(value).stream().toList();
  }

  static DriverError invalid(String reason) {
    return Code.INVALID_ARGUMENT.because(reason);
  }
}
