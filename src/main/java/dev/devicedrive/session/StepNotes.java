package dev.devicedrive.session;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.rows.Rows;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.execute.Targets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** What is stored of a step's effect: enough to report on it and to save it as a test. */
final class StepNotes {
  /** The actions that Kobiton turns into steps of a test case. */
  private static final Pattern RECORDED_BY_KOBITON =
      Pattern.compile(
          "/(element/[^/]+/(click|clear|value)|elements?|element/active|back|keys|actions|orientation"
              + "|context|timeouts|touch/longclick|appium/device/(hide_keyboard|press_keycode))");

  private static final Set<Action> MOVING_THE_VIEW =
      Set.of(
          Action.SCROLL,
          Action.SCROLL_TO,
          Action.MEASURE_SCROLL,
          Action.HIDE_KEYBOARD,
          Action.ROTATE);

  private StepNotes() {}

  static ObjectNode of(StepResult effect, CoordinateSpace space, boolean recorded) {
    ObjectNode json =
        Json.object().put("changed", effect.changed()).put("settled", effect.settled());
    effect.after().ifPresent(view -> json.put("hash", view.hash()));
    json.set("size", size(space));
    if (effect.point().isPresent()) {
      json.set("point", Json.tree(effect.point().get()));
      json.put("before", effect.before().hash());
    }
    effect.element().ifPresent(element -> describe(effect.before(), element, space, json));
    effect.value().ifPresent(value -> json.set("value", value));
    if (!effect.hints().isEmpty()) {
      json.put("hint", String.join(" ", effect.hints()));
    }
    if (effect.typed() == StepResult.Typed.SECRET) {
      json.put("typedSecret", true);
    }
    if (recorded && !unrecorded(effect).isEmpty()) {
      json.put("unrecorded", true);
    }
    if (effect.failure().isPresent() && effect.carriedOut()) {
      json.put("carriedOut", true);
    }
    for (StepResult hop : effect.hops()) {
      ObjectNode notes = of(hop, space, recorded).set("step", hop.step().withheld());
      hop.failure().ifPresent(failure -> notes.put("error", failure.code().name()));
      json.withArrayProperty("hops").add(notes);
    }
    noteScreens(effect, space, json);
    return json;
  }

  /** The screen on which the step was taken, and the one that followed if that is another. */
  private static void noteScreens(StepResult effect, CoordinateSpace space, ObjectNode json) {
    Screen before = effect.before().screen();
    json.set("screen", ScreenSummary.of(before, effect.element(), space));
    effect
        .after()
        .map(View::screen)
        .filter(after -> effect.changed() && !after.busy())
        .filter(after -> isAnother(before, after, effect.step().action()))
        .ifPresent(after -> json.set("then", ScreenSummary.of(after, Optional.empty(), space)));
  }

  /** Some apps have one title for all their screens. */
  private static boolean isAnother(Screen before, Screen after, Action action) {
    return !ScreenSummary.name(after).equals(ScreenSummary.name(before))
        || (!MOVING_THE_VIEW.contains(action)
            && Signature.of(after).standsApartFrom(Signature.of(before)));
  }

  static ObjectNode size(CoordinateSpace space) {
    return Json.object().put("width", space.width()).put("height", space.height());
  }

  /** The paths that the step sent and Kobiton does not record. */
  static List<String> unrecorded(StepResult effect) {
    return effect.actions().stream()
        .filter(path -> !RECORDED_BY_KOBITON.matcher(path).matches())
        .toList();
  }

  private static void describe(View view, Element element, CoordinateSpace space, ObjectNode json) {
    Rect bounds = space.toImage(element.bounds());
    json.putObject("element")
        .put("role", Spelling.snake(element.role()))
        .put("label", element.label())
        .put("id", element.id())
        .put("row", Rows.text(view.screen(), element))
        .putArray("bounds")
        .add(bounds.x())
        .add(bounds.y())
        .add(bounds.width())
        .add(bounds.height());
    Finder.describe(view, element).ifPresent(query -> json.set("query", Targets.toJson(query)));
  }
}
