package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.testcase.file.RecordedControl;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.heal.WordingChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gathers what the steps of a recording saw into one entry for each screen. */
final class RecordedScreens {
  private final Map<String, RecordedScreen> screens = new LinkedHashMap<>();

  /** Takes in one sighting, and returns the name by which steps refer to its screen. */
  Optional<String> add(JsonNode seen, Optional<Target.Query> target) {
    if (!seen.path("name").isString()) {
      return Optional.empty();
    }
    RecordedScreen seenScreen = first(seen);
    String name = name(seen.path("name").asString(), seenScreen);
    RecordedScreen known = screens.computeIfAbsent(name, key -> seenScreen);
    for (JsonNode json : seen.path("controls")) {
      RecordedControl control = control(json.asObject());
      if (!control.label().isEmpty() || !control.id().isEmpty()) {
        // Other rows are the user's data, and belong in a committed file only where they could
        // be mistaken for the target.
        if (!json.has("row") || target.filter(query -> couldPassFor(control, query)).isPresent()) {
          merge(known.controls(), control);
        }
      }
    }
    return Optional.of(name);
  }

  Map<String, RecordedScreen> screens() {
    return screens;
  }

  /** The role {@code password} is masked like any text when that word is someone's password. */
  static ObjectNode withRole(ObjectNode json) {
    return json.path("role").asString("").equals(Redactor.MASK)
        ? json.put("role", Spelling.snake(Role.PASSWORD))
        : json;
  }

  /** The title, with a size for a turned screen, or a number for another screen of that title. */
  private String name(String title, RecordedScreen seenScreen) {
    RecordedScreen namesake = screens.get(title);
    if (namesake != null && !namesake.size().equals(seenScreen.size())) {
      return title + " (" + seenScreen.size() + ")";
    }
    String name = title;
    for (int number = 2; isAnother(screens.get(name), seenScreen); number++) {
      name = title + " (" + number + ")";
    }
    return name;
  }

  private static boolean isAnother(@Nullable RecordedScreen known, RecordedScreen seenScreen) {
    return known != null
        && known.signature() != null
        && seenScreen.signature() != null
        && known.signature().standsApartFrom(seenScreen.signature());
  }

  private static RecordedScreen first(JsonNode seen) {
    return new RecordedScreen(
        seen.path("platform").asString(""),
        seen.path("size").asString(""),
        new ArrayList<>(),
        Json.MAPPER.treeToValue(seen.path("signature"), Signature.class));
  }

  private static RecordedControl control(ObjectNode json) {
    ObjectNode plain = withRole(json.deepCopy()).without("row");
    plain.removeIf(value -> value.asString("").contains(Redactor.MASK));
    return RecordedControl.parse(plain);
  }

  private static boolean couldPassFor(RecordedControl control, Target.Query query) {
    String words = query.text();
    return control.isNamedBy(query)
        || (words != null && WordingChange.between(words, control.label()).isLittle());
  }

  /** A control that was seen in two places has none of its own. */
  private static void merge(List<RecordedControl> controls, RecordedControl seen) {
    RecordedControl placeless =
        new RecordedControl(seen.role(), seen.label(), seen.id(), Optional.empty());
    for (int i = 0; i < controls.size(); i++) {
      RecordedControl known = controls.get(i);
      if (known.role() == seen.role()
          && known.label().equals(seen.label())
          && known.id().equals(seen.id())) {
        controls.set(i, known.equals(seen) ? known : placeless);
        return;
      }
    }
    controls.add(seen);
  }
}
