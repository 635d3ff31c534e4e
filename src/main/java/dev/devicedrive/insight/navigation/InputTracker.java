package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.SelectStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.TypeStep;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Tracks the texts that a session types, and whether the current screen holds input made on it. */
final class InputTracker {

  private final TypedTexts texts;
  private boolean typed;
  private boolean chosen;

  InputTracker(TypedTexts texts) {
    this.texts = texts;
  }

  /**
   * Notes a step's text, also as the app has formatted it, whether or not the step succeeded. A
   * secret is left to the session's redactor, so that it masks nothing in other sessions.
   */
  void remember(StepResult result) {
    Step step = result.step();
    if (result.typed() == StepResult.Typed.SECRET) {
      return;
    }
    if (step instanceof TypeStep type && result.typed() == StepResult.Typed.PLAIN) {
      texts.add(type.text());
    } else if (step instanceof RawStep raw && raw.typedText().isPresent()) {
      rememberStrings(raw.body());
    }
    if (step.has(Trait.ENTERS_TEXT)) {
      newValues(result).forEach(texts::add);
    }
  }

  void follow(StepResult result) {
    Step step = result.step();
    typed |=
        step instanceof TypeStep || (step.has(Trait.ENTERS_TEXT) && !newValues(result).isEmpty());
    chosen |=
        result.carriedOut()
            && (step instanceof SelectStep
                || result.element().filter(InputTracker::isChoice).isPresent());
  }

  /** A dialog that opens or closes over a form leaves it as it was. */
  void leave(boolean byDialog) {
    typed &= byDialog;
    chosen &= byDialog;
  }

  boolean isOn(Screen screen) {
    return chosen || (typed && (TapSafety.hasInput(screen) || hidesInput(screen)));
  }

  /**
   * On Android a filled field may be scrolled out of the source, and some never tell their text.
   */
  private static boolean hidesInput(Screen screen) {
    return screen.elements().stream().noneMatch(e -> e.role().takesText())
        || screen.elements().stream().anyMatch(e -> e.role() == Role.PASSWORD);
  }

  /**
   * Checkboxes and radio buttons are form input that a button submits. A switch is not, as it takes
   * effect at once.
   */
  private static boolean isChoice(Element element) {
    return element.role() == Role.CHECKBOX || element.role() == Role.RADIO;
  }

  private void rememberStrings(JsonNode json) {
    json.findValues("text").forEach(text -> texts.add(text.asString("")));
    for (JsonNode value : json.findValues("value")) {
      if (value.isArray()) {
        texts.add(value.valueStream().map(key -> key.asString("")).collect(Collectors.joining()));
      }
    }
  }

  private static Set<String> newValues(StepResult result) {
    Set<String> values = result.after().map(InputTracker::values).orElseGet(HashSet::new);
    values.removeAll(values(result.before()));
    return values;
  }

  private static Set<String> values(View view) {
    return view.screen().elements().stream()
        .filter(element -> element.role() == Role.TEXTFIELD && !element.value().isEmpty())
        .map(Element::value)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
