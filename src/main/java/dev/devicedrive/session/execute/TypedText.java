package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks whether text that was sent to a field arrived.
 *
 * @param before the screen just before it was sent
 * @param beforeIsCurrent whether that screen was a current reading
 * @param field an element of that screen; null where the focus was not known
 */
record TypedText(
    StepExecution execution,
    View before,
    boolean beforeIsCurrent,
    @Nullable Element field,
    String text,
    boolean secret) {
  /** A page's reading cuts a value at this length. */
  private static final int LONG_VALUE = 20_000;

  /** Nothing, or only the separators of a format such as {@code __/__}. */
  private static final Pattern EMPTY = Pattern.compile("[\\s\\h()/.:_-]*");

  private static final Pattern ZERO = Pattern.compile("[\\p{Sc}\\h]*0[0.,]*[\\p{Sc}\\h%]*");

  /** Fails if neither the field nor anything else shows that the text arrived. */
  void requireEffect() {
    if (!isIgnored() && fieldIfWiped().isEmpty()) {
      return;
    }
    execution.settle(SettleWait.FULL);
    Optional<Element> wiped = fieldIfWiped();
    if (field != null && wiped.isPresent()) {
      throw wipedFailure(field, wiped.get());
    }
    if (isIgnored()) {
      throw execution.withoutEffect(
          "The text was sent, but the field did not take it and nothing else changed"
              + (field == null ? "." : ": " + lineOf(field)),
          "It may be read-only or refuse such text. Tap it to see whether it opens a picker.");
    }
  }

  /**
   * The field as it is now, if the text clearly did not reach it. Unrelated changes on the screen
   * are ignored, but the text counts as arrived if it now shows in another element.
   */
  Optional<Element> fieldIfUntouched() {
    if (field == null || execution.reader().readFailure().isPresent() || heldItAlready(field)) {
      return Optional.empty();
    }
    Screen screen = execution.screen();
    return execution
        .reader()
        .view()
        .element(before.ref(field))
        .filter(now -> !isShownElsewhere() && !now.is(State.FOCUSED) && !now.is(State.COVERED))
        .filter(now -> now.label().equals(field.label()) && now.value().equals(field.value()))
        .filter(
            now ->
                screen.source().heldLength(now).equals(before.screen().source().heldLength(field)));
  }

  /** Apps format and limit their input, so a difference is only worth a hint. */
  void hintAtDifference() {
    Optional<Element> after =
        Optional.ofNullable(field)
            .filter(known -> execution.reader().readFailure().isEmpty())
            .map(before::ref)
            .flatMap(execution.reader().view()::element)
            .filter(
                now -> now.role() != Role.PASSWORD && !now.value().strip().equals(text.strip()));
    if (after.isPresent()) {
      String held =
          Texts.shorten(execution.context().redactor().apply(after.get().shownValue()), 80);
      execution.hint(
          secret
              ? "The field does not hold exactly the secret; the app may have formatted or limited it."
              : "The field holds %s, not the text typed; the app may have formatted or limited it."
                  .formatted(Json.quote(held)));
    }
  }

  private boolean canCompare() {
    Screen screen = before.screen();
    // Without scripts a page's source has no live values, and its focus may be in a frame.
    boolean readable =
        screen.platform() != Platform.WEB || (field != null && !screen.viewport().isEmpty());
    return beforeIsCurrent && readable && execution.reader().readFailure().isEmpty();
  }

  /** The field as it is now, if it was emptied or reset to zero and the text shows nowhere. */
  private Optional<Element> fieldIfWiped() {
    if (field == null || field.value().isEmpty() || !canCompare()) {
      return Optional.empty();
    }
    return execution
        .reader()
        .view()
        .element(before.ref(field))
        .filter(now -> !now.value().equals(field.value()) && looksEmpty(now.value()))
        .filter(now -> !isShownElsewhere());
  }

  /** Unless that is what was typed. */
  private boolean looksEmpty(String value) {
    return !EMPTY.matcher(text).matches()
        && (EMPTY.matcher(value).matches()
            || (ZERO.matcher(value).matches() && !ZERO.matcher(text).matches()));
  }

  /**
   * New words may be an error or the answer to the text, and a zero may be the app's limit for a
   * typed number. In those cases it is not known whether the app took the text.
   */
  private Failure wipedFailure(Element was, Element now) {
    boolean mayBeLimited =
        ZERO.matcher(now.value()).matches() && text.chars().anyMatch(Character::isDigit);
    if (mayBeLimited || Fingerprints.gainedWords(before.screen(), execution.screen(), now)) {
      return new Failure(
          ErrorCode.OUTCOME_UNKNOWN,
          "The field lost its content, and the app may have used or refused the text. It was: "
              + lineOf(was),
          "Judge from the current screen.");
    }
    return execution.withoutEffect(
        "The field lost its content and did not take the text. It was: " + lineOf(was),
        "It may refuse such text. Type other text, or its old content.");
  }

  private boolean isShownElsewhere() {
    return !text.isEmpty() && timesShown(execution.screen()) > timesShown(before.screen());
  }

  private boolean isIgnored() {
    Screen screen = before.screen();
    if (!canCompare() || !Fingerprints.sameContent(screen, execution.screen())) {
      return false;
    }
    List<Element> fields =
        field != null
            ? List.of(field)
            : screen.elements().stream().filter(e -> e.role().takesText()).toList();
    return !fields.isEmpty() && fields.stream().noneMatch(this::heldItAlready);
  }

  private boolean heldItAlready(Element candidate) {
    ScreenSource source = before.screen().source();
    String value = candidate.value();
    if (text.isEmpty()) {
      return value.isEmpty() || source.mayShowPlaceholder(candidate);
    }
    if (candidate.role() == Role.PASSWORD) {
      return !value.isEmpty()
          && source.heldLength(candidate).orElse(text.length()) == text.length();
    }
    return value.strip().equals(text.strip())
        || (!withoutFormatting(value).isEmpty()
            && withoutFormatting(value).equals(withoutFormatting(text)))
        || (value.length() >= LONG_VALUE
            && withoutFormatting(text).startsWith(withoutFormatting(value)));
  }

  /** Counts across elements, since a code may be spread over one box for each digit. */
  private long timesShown(Screen screen) {
    String all =
        screen.elements().stream().map(e -> e.label() + e.value()).collect(Collectors.joining());
    return Pattern.compile(Pattern.quote(withoutFormatting(text)))
        .matcher(withoutFormatting(all))
        .results()
        .count();
  }

  /** Without the case and the separators that a field's formatting may change. */
  private static String withoutFormatting(String typed) {
    return typed.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h()/]|(?<=[\\p{L}\\p{N}])-", "");
  }

  private String lineOf(Element element) {
    return ElementList.line(before, element, execution.context().redactor()::apply).strip();
  }
}
