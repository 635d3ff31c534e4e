package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.webdriver.Key;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.StableWords;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.testcase.export.Expression.Call;
import dev.devicedrive.testcase.export.Expression.Locator;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One step as calls of the templates' helpers. What has no faithful form is refused. */
final class StepTranslator {
  private final TestStep step;
  private final Fields fields;
  private final GestureTranslator gestures;
  private final boolean web;

  /** {@code size} is that of the image which the step's x and y refer to, or empty. */
  StepTranslator(TestStep step, String size, boolean web) {
    this.step = step;
    this.fields = new Fields(step.step().json());
    this.gestures = new GestureTranslator(fields, size);
    this.web = web;
  }

  /** Throws {@code UNSUPPORTED} with the reason. */
  List<Call> calls() {
    return step.step().action() == Action.TYPE ? typing() : List.of(single());
  }

  /** Waits for the longest part of a screen's title that is neither a number nor a secret. */
  static Optional<Call> arrival(String screen) {
    return Stream.of(RecordedScreen.title(screen).split("\\d+|" + Redactor.MASK, -1))
        .map(String::strip)
        .filter(words -> !StableWords.of(words).isEmpty() && !ScreenName.isStandIn(words))
        .max(Comparator.comparingInt(String::length))
        .map(words -> call("expectScreen", words));
  }

  static Failure refusal(String reason) {
    return Failure.unsupported(reason, "Change or remove the step.");
  }

  private Call single() {
    String text = fields.text("text").orElse("");
    return switch (step.step().action()) {
      case TAP -> atPoint() ? call("tapAt", spot()) : call("tap", locator());
      case DOUBLE_TAP -> call("doubleTap", spot());
      case LONG_PRESS -> call("longPress", spot(), millis());
      case CLEAR -> call("clear", locator());
      case TYPE -> throw new IllegalStateException("Typing is several calls");
      case SELECT -> call("select", locator(), text);
      case SCROLL -> scroll();
      case SCROLL_TO -> call("scrollTo", locator(), direction());
      case SWIPE -> gestures.slide(aimed() ? Optional.of(spot()) : Optional.empty(), false);
      case DRAG -> gestures.slide(Optional.of(spot()), true);
      case GESTURE -> gestures.gesture();
      case KEY -> key(fields.choice("text", Key.class).orElseThrow());
      case BACK -> call("back");
      case HIDE_KEYBOARD -> call("hideKeyboard");
      case OPEN_URL -> call("openUrl", new Expression.WithSecrets(text));
      case LAUNCH_APP -> inApp(call("launchApp", text));
      case TERMINATE_APP -> inApp(call("terminateApp", text));
      case ROTATE -> inApp(call("rotate", text.toUpperCase(Locale.ROOT)));
      case ALERT -> web ? pageAnswer(text) : call("answerAlert", text);
      case SET_LOCATION -> inApp(location(text));
      case EXPECT -> expectation();
      case WAIT -> call("pause", millis());
      case RAW -> script();
      case CONTEXT -> throw refusal("exported locators serve an app or a page, not both");
      case GO_TO -> throw refusal("it needs the navigation graph; write the route's steps instead");
      case MEASURE_SCROLL -> throw refusal("only device-drive can take and store its figures");
    };
  }

  private List<Call> typing() {
    Expression text =
        step.secret()
            .<Expression>map(
                name -> call("env", Settings.SECRET_PREFIX + name.toUpperCase(Locale.ROOT)))
            .orElseGet(() -> Expression.of(step.step().text()));
    List<Call> calls = new ArrayList<>();
    if (atPoint()) {
      calls.add(call("tapAt", spot()));
    }
    Expression field = step.query().isPresent() ? call("field", locator()) : call("focused");
    calls.add(call(fields.flag("submit", false) ? "typeAndSubmit" : "type", field, text));
    return calls;
  }

  private Call scroll() {
    return aimed() ? call("scrollIn", locator(), direction()) : call("scroll", direction());
  }

  private Call expectation() {
    Map<String, JsonNode> parts = aimed() ? locator().parts() : new LinkedHashMap<>();
    fields.text("text").ifPresent(text -> parts.put("text", spaced(text)));
    fields
        .number("timeoutMs", 0, Integer.MAX_VALUE)
        .ifPresent(ms -> parts.put("timeout", Json.tree(ms)));
    Locator locator = new Locator(parts);
    String state = fields.text("state").orElse("visible").toLowerCase(Locale.ROOT);
    return switch (state) {
      case "visible" -> call("expectVisible", locator);
      case "gone" -> call("expectGone", locator);
      case "checked", "unchecked" -> call("expectChecked", locator, state.equals("checked"));
      case "enabled", "disabled" -> call("expectEnabled", locator, state.equals("enabled"));
      default -> throw refusal("its state has no exported form");
    };
  }

  private static Call pageAnswer(String answer) {
    return switch (Labels.loose(answer)) {
      case "accept", "ok" -> call("acceptAlert");
      case "dismiss", "cancel" -> call("dismissAlert");
      default -> throw refusal("a page's dialog has only OK and Cancel");
    };
  }

  private Call key(Key key) {
    if (key == Key.BACK) {
      return call("back");
    }
    if (web) {
      return call("pressKey", key.character().orElseThrow(() -> refusal("a page has no such key")));
    }
    return call("pressKey", Spelling.camel(key), key.androidCode());
  }

  private static Call location(String text) {
    String[] degrees = text.split(",", -1);
    return call(
        "setLocation", Double.valueOf(degrees[0].strip()), Double.valueOf(degrees[1].strip()));
  }

  private Call script() {
    JsonNode body = fields.object("body").orElseGet(Json::object);
    if (!fields.requiredText("path").matches("/?execute(/sync)?")
        || !body.path("script").isString()) {
      throw refusal("of raw commands, only a script for /execute/sync is exported");
    }
    return call(
        "runScript",
        body.path("script"),
        body.path("args").isArray() ? body.path("args") : Json.array());
  }

  private Call inApp(Call call) {
    if (web) {
      throw refusal("a browser's driver has no standard command for it");
    }
    return call;
  }

  private Locator locator() {
    Target.Query query =
        step.query()
            .orElseThrow(() -> refusal("it needs an element, and x and y name only a point"));
    Map<String, JsonNode> parts = new LinkedHashMap<>();
    // An app's row has no label of its own: it is named by the texts in it, joined.
    List<String> names = query.text() == null ? List.of() : texts(query.text());
    names.stream().findFirst().ifPresent(name -> parts.put("name", spaced(name)));
    Optional.ofNullable(query.role())
        .ifPresent(role -> parts.put("role", Json.tree(Spelling.snake(role))));
    Optional.ofNullable(query.near())
        .map(near -> texts(near).get(0))
        .or(() -> names.stream().skip(1).findFirst())
        .ifPresent(near -> parts.put("near", spaced(near)));
    return new Locator(parts);
  }

  private List<String> texts(String label) {
    return web ? List.of(label) : List.of(label.split(Labels.JOINT, -1));
  }

  /** As XPath's normalize-space leaves it. */
  private static JsonNode spaced(String text) {
    return Json.tree(text.replaceAll("[ \\t\\r\\n]+", " ").strip());
  }

  private Call spot() {
    return atPoint() ? gestures.point("at", fields, "x", "y") : call("centre", locator());
  }

  private boolean aimed() {
    return step.step().target().isPresent();
  }

  private boolean atPoint() {
    return aimed() && step.query().isEmpty();
  }

  private String direction() {
    return Spelling.snake(fields.choice("direction", Direction.class).orElse(Direction.DOWN));
  }

  private int millis() {
    return fields.integer("durationMs", 0, Integer.MAX_VALUE, 1000);
  }
}
