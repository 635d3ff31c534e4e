package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks a test's text in full, so that a mistake is found before a device is paid for. */
final class TestReader {
  static final int FORMAT_VERSION = 2;
  static final JsonPointer STEPS = JsonPointer.compile("/steps");
  static final JsonPointer SCREENS = JsonPointer.compile("/screens");

  static final JsonPointer START = JsonPointer.compile("/start");
  static final JsonPointer DATA = JsonPointer.compile("/data");

  static final List<String> FIELDS =
      List.of("$schema", "formatVersion", "name", "intent", "start", "data", "steps", "screens");
  static final List<String> START_FIELDS =
      List.of(
          "udid",
          "platformName",
          "app",
          "reset",
          "browserName",
          "url",
          "locale",
          "video",
          "capabilities");
  static final List<String> OWN_STEP_FIELDS = List.of("screen", "then", "label", "note");
  private static final String SHAPE =
      "A test looks like {\"start\":{\"udid\":\"…\"},\"steps\":[{\"action\":\"tap\",\"target\":\"Sign in\"}]}.";

  private final JsonText text;

  TestReader(JsonText text) {
    this.text = text;
  }

  /** The test without its data, and without the tests that it uses. */
  TestCase read(String name, Path file) {
    String intent = object(JsonPointer.empty(), "The test", TestReader::head);
    ObjectNode start =
        text.root().hasNonNull("start")
            ? object(START, "\"start\"", this::start)
            : start(Json.object());
    return new TestCase(name, file, intent, start, steps(), screens(), source(), List.of());
  }

  /** The rows of {@code data}. {@code csv} reads those of a file. */
  List<Map<String, String>> rows(Function<String, List<Map<String, String>>> csv) {
    JsonNode data = text.root().at(DATA);
    if (data.isMissingNode() || data.isNull()) {
      return List.of();
    }
    if (data.isString()) {
      return text.reading(DATA, () -> csv.apply(data.asString()));
    }
    if (!data.isArray() || data.isEmpty()) {
      throw text.placed(
          Failure.badInput(
              "\"data\" must be a list of one row or more, or the path of a CSV file.",
              "Write it like [{\"USER\":\"ada\"}], or delete it."),
          text.line(DATA));
    }
    return IntStream.range(0, data.size())
        .mapToObj(DATA::appendIndex)
        .map(place -> object(place, "A row", json -> row(place, json)))
        .toList();
  }

  private Map<String, String> row(JsonPointer place, ObjectNode json) {
    Map<String, String> row = Variables.parse("The row", json);
    row.replaceAll(
        (name, value) ->
            json.path(name).isNumber() ? text.written(place.appendProperty(name)) : value);
    return row;
  }

  private StepTemplate.Source source() {
    return version(text.root().asObject()) == 1
        ? StepTemplate.Source.FORMAT_1
        : StepTemplate.Source.FORMAT_2;
  }

  private static String head(ObjectNode json) {
    Fields fields = new Fields(json);
    int version = version(json);
    if (version > FORMAT_VERSION) {
      throw Failure.unsupported(
          "\"formatVersion\" is %d, and this release reads up to %d."
              .formatted(version, FORMAT_VERSION),
          "Update device-drive.");
    }
    fields.only(FIELDS);
    if (!json.path("steps").isArray() || json.path("steps").isEmpty()) {
      throw Failure.badInput("\"steps\" must be a list of one step or more.", SHAPE);
    }
    if (fields.has("screens") && !json.path("screens").isObject()) {
      throw Failure.badInput("\"screens\" must be a JSON object.", "Correct or delete it.");
    }
    return fields.text("intent").orElse("");
  }

  /** Format 1 let a file leave its version out. */
  private static int version(ObjectNode json) {
    return new Fields(json).integer("formatVersion", 1, Integer.MAX_VALUE, 1);
  }

  private ObjectNode start(ObjectNode json) {
    Fields fields = new Fields(json).only(START_FIELDS);
    fields.flag("reset");
    // What depends on the run is checked when its session is planned.
    ObjectNode fixed = json.deepCopy();
    fixed.removeIf(value -> !VariableSyntax.namesIn(value.asString("")).isEmpty());
    if (json.path("app").isObject()) {
      AppChoice.parse(json.path("app"));
      fixed.remove("app");
    }
    boolean reset = SessionPlan.forReplay(new Fields(fixed), "", "").request().reset();
    ObjectNode start = json.deepCopy().removeNulls();
    start.remove("capabilities");
    fields.object("capabilities").ifPresent(given -> start.set("capabilities", given));
    boolean unsaid = !fields.has("reset") && version(text.root().asObject()) == 1;
    return unsaid
        ? FormatOneMigration.withReset(start.without("reset"))
        : start.put("reset", reset);
  }

  private List<TestStep> steps() {
    List<TestStep> steps = new ArrayList<>();
    for (int index = 0; index < text.root().at(STEPS).size(); index++) {
      JsonPointer place = STEPS.appendIndex(index);
      int number = index + 1;
      steps.add(object(place, "A step", json -> step(number, text.line(place), json)));
    }
    return List.copyOf(steps);
  }

  private TestStep step(int number, int line, ObjectNode json) {
    Fields fields = new Fields(json);
    StepTemplate template = StepTemplate.parse(json.deepCopy().without(OWN_STEP_FIELDS), source());
    WrittenStep step = template.outline();
    if (step.step().targetIfAny().filter(Target.Ref.class::isInstance).isPresent()) {
      throw Failure.badInput(
          "\"ref\" means nothing outside the session that gave it.",
          "Name the element with target, role and near.");
    }
    if (step.step() instanceof DragStep drag && drag.to().orElse(null) instanceof Target.Ref) {
      throw Failure.badInput(
          "\"to\" is a ref, which means nothing outside the session that gave it.",
          "Give the element's label, or an object with target, role and near.");
    }
    return new TestStep(
        number,
        line,
        template,
        step,
        fields.text("screen"),
        fields.text("then"),
        fields.text("label"),
        Optional.empty());
  }

  private Map<String, RecordedScreen> screens() {
    Map<String, RecordedScreen> screens = new LinkedHashMap<>();
    for (String name : text.root().at(SCREENS).propertyNames()) {
      JsonPointer place = SCREENS.appendProperty(name);
      List<RecordedControl> controls = controls(place.appendProperty("controls"));
      screens.put(name, object(place, "A screen", json -> screen(json, controls)));
    }
    return screens;
  }

  private List<RecordedControl> controls(JsonPointer list) {
    List<RecordedControl> controls = new ArrayList<>();
    for (int index = 0; index < text.root().at(list).size(); index++) {
      controls.add(object(list.appendIndex(index), "A control", RecordedControl::parse));
    }
    return List.copyOf(controls);
  }

  private static RecordedScreen screen(ObjectNode json, List<RecordedControl> controls) {
    Fields fields = new Fields(json).only(List.of("platform", "size", "controls", "signature"));
    return new RecordedScreen(
        fields.text("platform").orElse(""),
        fields.text("size").orElse(""),
        controls,
        fields.object("signature").map(TestReader::signature).orElse(null));
  }

  private static Signature signature(ObjectNode json) {
    try {
      return Json.MAPPER.treeToValue(json, Signature.class);
    } catch (JacksonException e) {
      throw Failure.badInput(
          "\"signature\" is damaged.", "Delete it; the screen is known by name too.");
    }
  }

  private <T> T object(JsonPointer place, String what, Function<ObjectNode, T> reader) {
    JsonNode node = text.root().at(place);
    return text.reading(
        place,
        () ->
            reader.apply(
                node.asObjectOpt()
                    .orElseThrow(() -> Failure.badInput(what + " must be a JSON object.", SHAPE))));
  }
}
