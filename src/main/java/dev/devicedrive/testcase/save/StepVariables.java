package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Puts variables into the steps of a recording, and warns of made-up values that have none. */
final class StepVariables {
  private final Consumer<String> warn;

  /** What the recording itself entered so far, which the app did not make up. */
  private final List<String> entered = new ArrayList<>();

  /** {@code warn} is given the rest of a sentence that starts with the step. */
  StepVariables(Consumer<String> warn) {
    this.warn = warn;
  }

  /** Notes texts that the caller gave, such as the session's start. */
  void entered(String text) {
    entered.add(text);
  }

  /** The step's JSON as a format 2 test has it. */
  ObjectNode apply(WrittenStep written, RecordedStep recorded) {
    Step step = written.step();
    if (step instanceof UseStep use) {
      entered.addAll(use.with().values());
      return written.json().deepCopy();
    }

    // What an expect spells out is what must be true, even where it equals a value that was read.
    SavedTexts texts = new SavedTexts(recorded.variables());
    boolean spellsOut = step instanceof ExpectStep;
    ObjectNode plain = StepTemplate.mapTexts(written.json(), (field, text) -> texts.text(text));
    ObjectNode json =
        spellsOut
            ? plain.deepCopy()
            : StepTemplate.mapTexts(
                written.json(),
                (field, text) ->
                    field.equals("pattern") ? texts.text(text) : texts.withValuesRead(text));
    recorded
        .origin()
        .templates()
        .forEachEntry(
            (field, template) -> {
              if (json.has(field)
                  && written.json().path(field).equals(recorded.stored().json().path(field))) {
                json.set(field, template);
                plain.set(field, template);
              }
            });

    json.propertyNames().stream()
        .filter(field -> !json.get(field).equals(plain.get(field)))
        .forEach(
            field ->
                warn.accept(
                    "has the %s %s, since it held a value that was read; undo that if the value is fixed"
                        .formatted(field, Json.compact(json.get(field)))));
    if (step instanceof ReadStep && ReadTarget.namesValue(written, recorded)) {
      warn.accept(
          "finds its target by the very text that it reads, so it fails when that differs; name it by an id, or give a pattern and no target");
    } else {
      warnOfMadeUp(step, json, recorded, texts);
    }
    if (!spellsOut) {
      entered.add(written.json().path("text").asString(""));
    }
    return json;
  }

  private void warnOfMadeUp(Step step, ObjectNode json, RecordedStep recorded, SavedTexts texts) {
    boolean isPattern = json.path("match").asString("").equalsIgnoreCase("pattern");
    List<String> sought = new ArrayList<>();
    StepTemplate.mapTexts(
        json,
        (field, text) -> {
          boolean expected = step instanceof ExpectStep && !isPattern;
          if (List.of("target", "near", "to").contains(field)
              || (expected && !field.equals("pattern"))) {
            sought.add(text.replaceFirst("^\\w+://[^/]*", ""));
          }
          return text;
        });
    // A replay refuses a control that its id finds under another label.
    recorded
        .notes()
        .flatMap(StepNotes::element)
        .filter(
            element ->
                step.has(Trait.EXPECTS_CHANGE)
                    && element.id().equals(json.path("target").asString("")))
        .ifPresent(
            element -> sought.add(texts.withValuesRead(Labels.parts(element.label()).get(0))));

    sought.stream()
        .flatMap(
            template ->
                madeUpIn(template).map(value -> advice(template, value, recorded.variables())))
        .findFirst()
        .ifPresent(warn);
  }

  /** Warns of a title that a replay would not know again. Its numbers alone may differ. */
  void checkTitle(String title) {
    madeUpIn(title)
        .filter(Labels::hasLetters)
        .findFirst()
        .ifPresent(
            value ->
                warn.accept(
                    "leads to a screen whose title holds %s, which may differ in the next run; if so, delete its \"then\""
                        .formatted(Json.quote(value))));
  }

  private Stream<String> madeUpIn(String template) {
    return MadeUpValues.in(VariableSyntax.fill(template, name -> " ")).stream()
        .filter(value -> entered.stream().noneMatch(text -> TextMatch.hasWords(text, value)));
  }

  private static String advice(String template, String value, Variables variables) {
    String remedy =
        variables.names().stream()
            .filter(name -> TextMatch.hasWords(variables.get(name).orElseThrow(), value))
            .findFirst()
            .map(
                name ->
                    "write the variable %s in its place"
                        .formatted(VariableSyntax.placeholder(name)))
            .orElse("read it into a variable first, and write ${NAME} in its place");
    return "looks for %s, and the app may have made up %s; if that differs in the next run, %s"
        .formatted(Json.quote(Texts.shorten(template, 100)), Json.quote(value), remedy);
  }
}
