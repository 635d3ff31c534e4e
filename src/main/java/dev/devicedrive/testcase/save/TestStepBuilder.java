package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.webdriver.Key;
import dev.devicedrive.screen.Target;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.testcase.file.RecordedScreen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A session's steps as a test's steps, with a warning for whatever is less than exact. */
final class TestStepBuilder {
  /** These work on any screen, or wait for their own. */
  private static final Set<Action> ANYWHERE =
      Set.of(
          Action.EXPECT,
          Action.WAIT,
          Action.OPEN_URL,
          Action.LAUNCH_APP,
          Action.TERMINATE_APP,
          Action.ROTATE,
          Action.CONTEXT,
          Action.SET_LOCATION,
          Action.RAW);

  private static final Set<Key> SYSTEM_KEYS =
      Set.of(Key.HOME, Key.APP_SWITCH, Key.POWER, Key.VOLUME_UP, Key.VOLUME_DOWN);

  private final SecretNames secretNames;
  private final RecordedScreens recordedScreens = new RecordedScreens();
  private final Map<String, JsonNode> queriesOfRefs = new HashMap<>();
  private final List<ObjectNode> steps = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Integer> unrecorded = new ArrayList<>();

  TestStepBuilder(List<RecordedStep> recorded, SecretNames secretNames) {
    this.secretNames = secretNames;
    recorded.forEach(this::add);
  }

  List<ObjectNode> steps() {
    return steps;
  }

  Map<String, RecordedScreen> screens() {
    return recordedScreens.screens();
  }

  List<String> warnings() {
    return warnings;
  }

  /** The numbers of the steps that Kobiton does not record. */
  List<Integer> unrecorded() {
    return unrecorded;
  }

  private void add(RecordedStep recorded) {
    if (recorded.step().has("ref") && recorded.notes().has("query")) {
      queriesOfRefs.put(ref(recorded), recorded.notes().get("query"));
    }
    if (recorded.inDoubt() && !recorded.changed()) {
      leaveOut(recorded, "its outcome is unknown, and no change was seen");
    } else if (recorded.succeeded() || recorded.inDoubt()) {
      aimed(recorded)
          .flatMap(json -> checked(recorded, json))
          .ifPresent(step -> keep(recorded, step));
    } else if (recorded.changed() && !recorded.is(Action.EXPECT)) {
      leaveOut(recorded, "it failed, but changed the screen, on which the next step may depend");
    }
  }

  private void keep(RecordedStep recorded, Step step) {
    ObjectNode json = step.json().deepCopy();
    steps.add(json);
    if (step.action() == Action.TYPE && step.text().contains(Redactor.MASK)) {
      JsonNode field = recorded.notes().path("element");
      json.without("text")
          .put(
              "secret",
              secretNames.next(
                  List.of(field.path("label").asString(""), field.path("id").asString(""))));
    }
    if (step.action() == Action.OPEN_URL) {
      json.set("text", secretNames.withPlaceholders(json.path("text"), "url"));
    }
    if (recorded.inDoubt()) {
      warn("had an unknown outcome, and is kept because the screen changed");
    }
    if (json.has("x") || json.has("toX") || step.action() == Action.GESTURE) {
      warn("names a point, so it runs only on screens of this size");
    }
    if (Json.compact(json).contains(Redactor.MASK)) {
      warn("holds %s in place of a secret; check it".formatted(Redactor.MASK));
    }
    if (recorded.notes().has("unrecorded")) {
      unrecorded.add(steps.size());
    }
    addScreens(recorded, step, json);
  }

  private void addScreens(RecordedStep recorded, Step step, ObjectNode json) {
    Optional<Target.Query> query =
        step.target().filter(Target.Query.class::isInstance).map(Target.Query.class::cast);
    if (!ANYWHERE.contains(step.action())) {
      recordedScreens
          .add(recorded.notes().path("screen"), query)
          .ifPresent(name -> json.put("screen", name));
    }
    if (!leavesApp(step) && step.action() != Action.EXPECT) {
      recordedScreens
          .add(recorded.notes().path("then"), Optional.empty())
          .ifPresent(name -> json.put("then", name));
    }
  }

  /** The screen that follows is the system's, which differs from one device to the next. */
  private static boolean leavesApp(Step step) {
    return step.action() == Action.TERMINATE_APP
        || (step.action() == Action.KEY
            && new Fields(step.json())
                .choice("text", Key.class)
                .filter(SYSTEM_KEYS::contains)
                .isPresent());
  }

  /** The step with words in place of its ref; failing those, with the point that it touched. */
  private Optional<ObjectNode> aimed(RecordedStep recorded) {
    if (!recorded.step().has("ref")) {
      return Optional.of(recorded.step().deepCopy());
    }
    ObjectNode json = Json.object().set("action", recorded.step().get("action"));
    // An element that is gone has no words of its own, so those of an earlier step must do.
    JsonNode query =
        recorded.notes().has("element")
            ? recorded.notes().get("query")
            : queriesOfRefs.get(ref(recorded));
    if (query instanceof ObjectNode words) {
      json.setAll(words);
    } else if (recorded.notes().path("point") instanceof ObjectNode point) {
      json.setAll(point);
    } else if (!recorded.is(Action.SCROLL) && !recorded.is(Action.MEASURE_SCROLL)) {
      leaveOut(recorded, "no label, id or row names its element");
      return Optional.empty();
    }
    return Optional.of(json.setAll(recorded.step().deepCopy().without("ref")));
  }

  private Optional<Step> checked(RecordedStep recorded, ObjectNode json) {
    try {
      return Optional.of(Step.parse(RecordedScreens.withRole(json)));
    } catch (Failure masked) {
      leaveOut(recorded, "what it sent was not stored, as it could hold a secret");
      return Optional.empty();
    }
  }

  private void warn(String what) {
    warnings.add("Step %d %s.".formatted(steps.size(), what));
  }

  private void leaveOut(RecordedStep recorded, String why) {
    warnings.add(
        "The %s of iteration %d is left out: %s."
            .formatted(recorded.step().path("action").asString(""), recorded.iteration(), why));
  }

  private static String ref(RecordedStep recorded) {
    return recorded.step().path("ref").asString("").replaceAll("\\D", "");
  }
}
