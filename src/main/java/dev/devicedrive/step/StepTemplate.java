package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A step whose texts may name variables.
 *
 * @param json the step as it was written
 * @param outline the step as far as it is known without the values: its kind, traits and secret
 */
public record StepTemplate(ObjectNode json, Source source, WrittenStep outline) {
  private static final List<String> FIELDS = List.of("text", "target", "near", "url", "pattern");

  /** A valid text for each action that takes only certain ones. */
  private static final Map<String, String> STAND_INS =
      Map.of(
          "openUrl",
          "about:blank",
          "key",
          "enter",
          "rotate",
          "portrait",
          "setLocation",
          "0,0",
          "setAppearance",
          "light",
          "setNetwork",
          "online",
          "biometric",
          "match");

  /** Where a step was written, which decides what an undefined name means. */
  public enum Source {
    /** In a call. An undefined name is text. */
    LIVE,
    /** An undefined name is text, and a URL may name secrets. */
    FORMAT_1,
    /** An undefined name is a mistake, and a URL may name secrets. */
    FORMAT_2;

    /** The template that means in format 2 what this text means here. */
    public String toFormat2(String text, Variables variables, boolean takesSecrets) {
      if (this == FORMAT_2) {
        return text;
      }
      Predicate<String> isSecret = name -> takesSecrets && Variables.isSecret(name);
      return VariableSyntax.escapeUnless(
          VariableSyntax.escapeDollars(text, isSecret), isSecret.or(variables::has));
    }
  }

  /** Where the values come from. */
  public interface Values {
    /** The value of a secret, by its variable's name. */
    String secret(String name);

    /** A pattern that matches this value and nothing else. */
    default String inPattern(String value) {
      return ExpectedText.literal(value);
    }
  }

  /** Checks all that can be checked without the values. */
  public static StepTemplate parse(JsonNode node, Source source) {
    ObjectNode json = StepJson.normalize(node);
    try {
      return new StepTemplate(json, source, StepJson.parse(json));
    } catch (Failure invalidAsItIs) {
      String whole = STAND_INS.get(json.path("action").asString());
      ObjectNode standIn =
          mapTexts(
              json,
              (field, text) ->
                  field.equals("text") && whole != null && !VariableSyntax.namesIn(text).isEmpty()
                      ? whole
                      : VariableSyntax.fill(text, name -> "x"));
      return new StepTemplate(json, source, StepJson.parse(standIn));
    }
  }

  /**
   * A copy with each text that can name variables replaced. The function is given the field's name
   * and the text; for a drag's end that name is {@code to}.
   */
  public static ObjectNode mapTexts(ObjectNode step, BinaryOperator<String> replace) {
    ObjectNode copy = step.deepCopy();
    boolean namesTest = step.path("action").asString("").equals(Action.USE.word());
    for (String field : namesTest ? List.<String>of() : FIELDS) {
      if (step.path(field).isString()) {
        copy.put(field, replace.apply(field, step.path(field).asString()));
      }
    }
    if (namesTest) {
      new Fields(copy)
          .object("with")
          .ifPresent(
              with -> {
                for (String name : List.copyOf(with.propertyNames())) {
                  if (with.path(name).isString()) {
                    with.put(name, replace.apply("with", with.path(name).asString()));
                  }
                }
                copy.set("with", with);
              });
    } else if (TargetJson.to(new Fields(step)).orElse(null) instanceof Target.Query end) {
      // As a query, so that a value such as "e4" stays a label.
      Target.Query replaced =
          new Target.Query(
              end.text() == null ? null : replace.apply("to", end.text()),
              end.role(),
              end.near() == null ? null : replace.apply("to", end.near()));
      if (!replaced.equals(end)) {
        copy.set("to", TargetJson.toValue(replaced));
      }
    }
    return copy;
  }

  /** The step as a new file must have it, to mean what it means with these variables. */
  public ObjectNode inFormat2(Variables variables) {
    return mapTexts(json, (field, text) -> source.toFormat2(text, variables, takesSecrets(field)));
  }

  /** The variables that it takes from these, or needs. Secrets are not among them. */
  public Set<String> names(Variables variables) {
    return names(variables, false);
  }

  /** The secrets that its texts name, with their prefix. */
  public Set<String> secretNames() {
    return names(new Variables(Map.of()), true);
  }

  private Set<String> names(Variables variables, boolean secrets) {
    Set<String> names = new LinkedHashSet<>();
    mapTexts(
        inFormat2(variables),
        (field, text) -> {
          VariableSyntax.namesIn(text).stream()
              .filter(name -> secrets == (takesSecrets(field) && Variables.isSecret(name)))
              .forEach(names::add);
          return text;
        });
    return names;
  }

  /** The step to carry out. */
  public WrittenStep fill(Variables variables, Values values) {
    ObjectNode filled =
        mapTexts(
            inFormat2(variables), (field, template) -> fill(field, template, variables, values));
    // An empty text alone is held by any element that is no field.
    if (expectsContent()
        && isEmptied(json.path("text").asString(""), filled.path("text").asString(""))) {
      filled.put("text", "").put("state", Spelling.camel(ExpectStep.Condition.EMPTY));
    }
    return StepJson.parse(filled);
  }

  private String fill(String field, String template, Variables variables, Values values) {
    UnaryOperator<String> valueOf =
        name ->
            takesSecrets(field) && Variables.isSecret(name)
                ? values.secret(name)
                : variables.get(name).orElseThrow(() -> variables.undefined(name));
    if (isPattern(field)) {
      return VariableSyntax.fill(
          template,
          name ->
              values.inPattern(
                  requireFilled(
                      Json.quote(field), VariableSyntax.placeholder(name), valueOf.apply(name))));
    }
    String text = VariableSyntax.fill(template, valueOf);
    boolean mayBeEmpty =
        field.equals("with") || (field.equals("text") && (entersText() || expectsContent()));
    return mayBeEmpty ? text : requireFilled(Json.quote(field), template, text);
  }

  /**
   * Refuses a text that its variables left blank. A blank field counts as not given, so a step
   * would fit any element, app or text, and a start any device.
   */
  public static String requireFilled(String where, String template, String text) {
    if (isEmptied(template, text)) {
      throw Failure.badInput(
          "%s has %s, whose value is empty.".formatted(where, template.strip()),
          "Give it a value. Nothing was sent for it.");
    }
    return text;
  }

  private static boolean isEmptied(String template, String text) {
    return TextMatch.normalize(text).isEmpty() && !TextMatch.normalize(template).isEmpty();
  }

  private boolean entersText() {
    return outline.step() instanceof TypeStep || outline.step() instanceof SetClipboardStep;
  }

  private boolean expectsContent() {
    return outline.step() instanceof ExpectStep expect && expect.isOnlyAboutContent();
  }

  private boolean takesSecrets(String field) {
    return field.equals("with")
        || (source != Source.LIVE && field.equals("text") && outline.step() instanceof OpenUrlStep);
  }

  private boolean isPattern(String field) {
    return field.equals("pattern")
        || ((field.equals("text") || field.equals("url"))
            && new Fields(json)
                .choice("match", ExpectedText.Match.class)
                .equals(Optional.of(ExpectedText.Match.PATTERN)));
  }
}
