package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Target;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.testcase.export.Expression.Locator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Writes what a step looks for as a locator of exported code, for a page or for an app. */
record Locators(boolean web) {
  /** What JavaScript would take for plain characters in a pattern. */
  private static final Pattern JAVA_ONLY =
      Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*\\\\(?:[AEGHQRVXZaehvz]|x\\{)|&&");

  Locator of(Target target) {
    if (!(target instanceof Target.Query query)) {
      throw StepTranslator.refusal("it needs an element, and x and y name only a point");
    }
    Map<String, JsonNode> parts = new LinkedHashMap<>();
    // An app's row has no label of its own: it is named by the texts in it, joined.
    List<String> names = query.text() == null ? List.of() : texts(query.text());
    names.stream().findFirst().ifPresent(name -> parts.put("name", Json.tree(name)));
    Optional.ofNullable(query.role())
        .ifPresent(role -> parts.put("role", Json.tree(Spelling.snake(role))));
    Optional.ofNullable(query.near())
        .map(near -> texts(near).get(0))
        .or(() -> names.stream().skip(1).findFirst())
        .ifPresent(near -> parts.put("near", Json.tree(near)));
    return new Locator(parts);
  }

  Locator of(ReadStep step) {
    step.pattern().ifPresent(Locators::requirePortable);
    Map<String, JsonNode> parts =
        step.target().map(target -> of(target).parts()).orElseGet(LinkedHashMap::new);
    step.pattern()
        .ifPresent(
            pattern -> {
              parts.put("text", Json.tree(pattern.text()));
              parts.put("match", Json.tree("pattern"));
            });
    if (step.timeout().toMillis() != ReadStep.DEFAULT_MILLIS) {
      parts.put("timeout", Json.tree(step.timeout().toMillis()));
    }
    return new Locator(parts);
  }

  static Locator expecting(
      Map<String, JsonNode> parts, Optional<ExpectedText> text, ExpectStep step) {
    text.ifPresent(
        expected -> {
          requirePortable(expected);
          if (expected.text().contains(Redactor.MASK) && step.assertsAbsence()) {
            throw StepTranslator.refusal(
                "its text has a mask in place of a secret, which no screen has");
          }
          parts.put("text", Json.tree(expected.text()));
          if (expected.match() != ExpectedText.Match.WORDS) {
            parts.put("match", Json.tree(Spelling.snake(expected.match())));
          }
        });
    step.givenTimeout().ifPresent(timeout -> parts.put("timeout", Json.tree(timeout.toMillis())));
    return new Locator(parts);
  }

  private static void requirePortable(ExpectedText text) {
    if (text.match() == ExpectedText.Match.PATTERN && JAVA_ONLY.matcher(text.text()).find()) {
      throw StepTranslator.refusal(
          "its pattern has syntax that Java and JavaScript read differently");
    }
  }

  private List<String> texts(String label) {
    return web ? List.of(label) : List.of(label.split(Labels.JOINT, -1));
  }
}
