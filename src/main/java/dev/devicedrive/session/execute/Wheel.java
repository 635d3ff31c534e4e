package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.Wheels;
import dev.devicedrive.session.read.SettleWait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a number wheel or a picker wheel to a value, and reads it back. */
final class Wheel {
  private static final int MOST_TURNS = 120;

  /** The most rows that one command moves a wheel of numbers by, before it is read again. */
  private static final int MOST_TAPS = 10;

  /** A wheel takes 300 ms to move one row. */
  private static final int BETWEEN_TAPS_MILLIS = 350;

  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}(?:\\.\\d+)?");

  private final StepExecution execution;
  private Element wheel;
  private boolean turned;

  Wheel(StepExecution execution, Element wheel) {
    this.execution = execution;
    this.wheel = wheel;
  }

  void set(String option) {
    String original = value();
    if (!shows(option) && execution.surface().select(execution.screen(), wheel, option)) {
      lookAgain();
    }
    if (!shows(option) && !turnTo(option)) {
      boolean restored = shows(original) || turnTo(original);
      execution.notYetDone();
      throw new Failure(
          turned ? ErrorCode.NOT_FOUND : ErrorCode.NOT_INTERACTABLE,
          "The wheel %s %s. It %s %s."
              .formatted(
                  turned ? "has no option" : "did not turn to",
                  Json.quote(option),
                  restored
                      ? "is left at"
                      : "was at %s, and is now at".formatted(Json.quote(original)),
                  Json.quote(value())),
          "Give the option as the wheel writes it.");
    }
  }

  private boolean turnTo(String option) {
    OptionalDouble wanted = number(option);
    if (wanted.isPresent()
        && number(value()).isPresent()
        && turnToNumber(wanted.getAsDouble(), option)) {
      return true;
    }
    return search(option, 1) || search(option, -1);
  }

  /**
   * One row shows which way the numbers run and how far apart they are; the rest can be counted.
   */
  private boolean turnToNumber(double wanted, String option) {
    int rows = wanted > number(value()).orElseThrow() ? 1 : -1;
    for (int turns = 0; turns < MOST_TURNS / MOST_TAPS; turns++) {
      double before = number(value()).orElseThrow();
      turn(rows);
      OptionalDouble now = number(value());
      if (shows(option) || now.isEmpty() || now.getAsDouble() == before) {
        break;
      }
      double left = (wanted - now.getAsDouble()) / ((now.getAsDouble() - before) / rows);
      rows = (int) Math.max(-MOST_TAPS, Math.min(MOST_TAPS, Math.round(left)));
      if (rows == 0) {
        break;
      }
    }
    return shows(option);
  }

  /** Goes row by row, until the wheel ends or comes round again. */
  private boolean search(String option, int rows) {
    Set<String> seen = new HashSet<>();
    while (!shows(option) && seen.size() < MOST_TURNS && seen.add(value())) {
      turn(rows);
    }
    return shows(option);
  }

  /**
   * A tap on the row below the chosen one moves the wheel on by one, and on the row above it back.
   */
  private void turn(int rows) {
    String before = value();
    Rect box = wheel.bounds();
    Point next =
        parts()
            .filter(
                part ->
                    part.role() == Role.BUTTON
                        && Integer.signum(part.touch().y() - box.centre().y())
                            == Integer.signum(rows))
            .map(Element::touch)
            .findFirst()
            .orElse(
                new Point(
                    box.centre().x(),
                    box.centre().y()
                        + Integer.signum(rows)
                            * box.height()
                            / (execution.screen().platform() == Platform.IOS ? 6 : 3)));
    List<Stroke> taps = new ArrayList<>(Stroke.tap(next));
    for (int row = 1; row < Math.abs(rows); row++) {
      taps.add(new Stroke.Pause(BETWEEN_TAPS_MILLIS));
      taps.addAll(Stroke.tap(next));
    }
    execution.surface().touch(taps);
    lookAgain();
    turned |= !value().equals(before);
  }

  /** The wheel's ref may change with its value, so it is known by its place. */
  private void lookAgain() {
    execution.finish(SettleWait.BRIEF);
    wheel =
        execution.reader().requireView().screen().elements().stream()
            .filter(
                element ->
                    Wheels.isWheel(element)
                        && !element.is(State.COVERED)
                        && element.bounds().contains(wheel.bounds().centre()))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.STALE_REF,
                        "The wheel was turned, and then left the screen, so its value is not known.",
                        "Look at the screen and choose again."));
  }

  /** Android has the value in the wheel's middle row, which is a field or a text. */
  private String value() {
    return parts()
        .filter(part -> part.role() != Role.BUTTON)
        .map(part -> part.value().isEmpty() ? part.label() : part.value())
        .findFirst()
        .orElse(wheel.value());
  }

  private Stream<Element> parts() {
    return execution.screen().elements().stream().filter(part -> part.parent() == wheel.index());
  }

  /** A wheel may write 5 as "05" or "5 minutes", and iOS may add ", 2 of 5". */
  private boolean shows(String option) {
    String value = TextMatch.normalize(value());
    String wanted = TextMatch.normalize(option);
    return NUMBER.matcher(wanted).matches()
        ? value.matches("-?\\d.*") && number(value).equals(number(wanted))
        : value.equals(wanted) || value.startsWith(wanted + ", ");
  }

  private static OptionalDouble number(String text) {
    Matcher number = NUMBER.matcher(text);
    return number.find()
        ? OptionalDouble.of(Double.parseDouble(number.group()))
        : OptionalDouble.empty();
  }
}
