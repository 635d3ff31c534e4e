package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.refs.MeaningChange;
import dev.devicedrive.session.read.SettleWait;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets an app's slider, and reads the result back. */
final class Slider {
  static final Pattern AMOUNT = Pattern.compile("([-+]?\\d{1,12}(?:[.,]\\d{1,17})?)\\h*(%)?");
  private static final int MOST_MOVES = 4;

  /** A finger and XCUITest both place the thumb only roughly: within this many percent. */
  private static final double ROUGHLY = 3;

  /** The share of its width by which a track is usually set in at each end. */
  private static final double INSET = 0.03;

  private final StepExecution execution;
  private Element slider;

  private record Amount(double number, boolean percent) {
    static Amount of(MatchResult match) {
      return new Amount(
          Double.parseDouble(match.group(1).replace(',', '.')), match.group(2) != null);
    }
  }

  Slider(StepExecution execution, Element slider) {
    this.execution = execution;
    this.slider = slider;
  }

  static boolean isNative(StepExecution execution, Element element) {
    return element.role() == Role.SLIDER && execution.screen().platform() != Platform.WEB;
  }

  /** {@code text} is a number as the slider shows it, or a percentage of its track. */
  void set(String text) {
    Amount wanted = parse(text);
    if (slider.place().kind().endsWith("PageIndicator")) {
      throw execution
          .targets()
          .refusal(slider, "shows pages, and has no track", "Swipe the pages instead.");
    }
    Optional<Amount> before = shown();
    boolean showsPercent = before.filter(Amount::percent).isPresent();
    if (showsPercent) {
      boolean fraction = !wanted.percent() && wanted.number() <= 1 && text.matches(".*[.,].*");
      Screen unmoved = execution.screen();
      approach(fraction ? wanted.number() * 100 : wanted.number(), true);
      if (!wanted.percent()) {
        requireNoOtherRange(unmoved, wanted.number());
      }
    } else if (wanted.percent()) {
      setShare(wanted.number(), before);
    } else if (!isIos() && sendValue(wanted.number())) {
      check(wanted.number(), 0.001 * Math.max(1, Math.abs(wanted.number())));
    } else if (before.isPresent()) {
      approach(wanted.number(), false);
    } else {
      throw execution
          .targets()
          .refusal(slider, "does not show its range", "Give a share of its track, such as 80%.");
    }
  }

  private static Amount parse(String text) {
    Matcher match = AMOUNT.matcher(text.strip());
    return Optional.of(match)
        .filter(Matcher::matches)
        .map(Amount::of)
        .filter(amount -> !amount.percent() || (amount.number() >= 0 && amount.number() <= 100))
        .orElseThrow(
            () ->
                Failure.badInput(
                    "A slider takes a number in its own range, or 0% to 100%. Nothing was sent.",
                    "Write text as 7 or 80%."));
  }

  /**
   * Moves the thumb until the slider shows the number, estimating each position from the previous
   * two.
   */
  private void approach(double wanted, boolean percent) {
    if (percent && (wanted < 0 || wanted > 100)) {
      throw Failure.badInput(
          "This slider goes from 0% to 100%. Nothing was sent.", "Give a value in that range.");
    }
    double share = percent ? wanted / 100 : 0.5;
    double slope = percent ? 100 : 0;
    double lastShare = 0;
    double lastValue = 0;
    for (int move = 0; move < MOST_MOVES; move++) {
      moveTo(share);
      double value = shown().map(Amount::number).orElse(wanted);
      if (move > 0 && value != lastValue) {
        slope = (value - lastValue) / (share - lastShare);
      }
      double step = slope == 0 ? Math.copySign(0.25, wanted - value) : (wanted - value) / slope;
      double next = Math.max(0, Math.min(1, share + step));
      if (value == wanted || Math.abs(next - share) < 0.005 || (move > 0 && value == lastValue)) {
        break;
      }
      lastShare = share;
      lastValue = value;
      share = next;
    }
    check(wanted, Math.abs(slope) * ROUGHLY / 100);
  }

  /**
   * A bare number was taken as a percentage, which is all that the slider tells. A text that
   * changed with the slider and shows another number means that the app has a range of its own.
   */
  private void requireNoOtherRange(Screen unmoved, double wanted) {
    double percent = shown().map(Amount::number).orElse(wanted);
    double expected = wanted < 1 ? percent / 100 : percent;
    List<Element> readouts =
        MeaningChange.anywhere(unmoved, execution.screen(), execution.reader().tickers()).stream()
            .filter(change -> change.isOnlyInNumbers() && change.now().role() != Role.SLIDER)
            .map(MeaningChange::now)
            .toList();
    boolean agrees =
        readouts.stream()
            .flatMap(text -> AMOUNT.matcher(text.label() + " " + text.value()).results())
            .map(Amount::of)
            .anyMatch(
                amount ->
                    Math.abs(amount.number() - (amount.percent() ? percent : expected))
                        <= Math.min(1, expected / 10));
    if (!readouts.isEmpty() && !agrees) {
      throw execution.withoutEffect(
          "The slider tells only a percentage, and was moved to %s%%, where the screen shows %s."
              .formatted(plain(percent), execution.targets().line(readouts.get(0))),
          "Give a share of its track, such as 70%.");
    }
  }

  /** For a slider that shows no percentage, so that only a change can be checked. */
  private void setShare(double percent, Optional<Amount> before) {
    moveTo(percent / 100);
    Optional<Amount> after = shown();
    // If a large percentage gave nearly the same number, the range is 0 to 100 and the exact value
    // can be set. A small percentage would give a near number in any short range.
    boolean ofHundred =
        percent >= 20
            && after
                .filter(a -> Math.abs(a.number() - percent) <= Math.min(percent / 10, ROUGHLY))
                .isPresent();
    if (!isIos() && ofHundred && sendValue(percent)) {
      check(percent, 0.5);
    } else if (after.isPresent() && after.equals(before)) {
      throw execution.withoutEffect(
          "The slider did not move: " + execution.targets().line(slider),
          "If it is not there already, give a number in its own range.");
    } else {
      hintValue(after);
    }
  }

  private void check(double wanted, double tolerance) {
    Optional<Amount> now = shown();
    double miss = now.map(amount -> Math.abs(amount.number() - wanted)).orElse(0.0);
    if (miss > tolerance) {
      throw execution.withoutEffect(
          "The slider did not take that value: " + execution.targets().line(slider),
          "Give a value within its range and its steps.");
    }
    if (now.isEmpty() || miss > tolerance / 3) {
      hintValue(now);
    }
  }

  private void hintValue(Optional<Amount> now) {
    if (now.isEmpty()) {
      throw execution.unproven("The slider was moved, but shows no value.");
    }
    execution.hint("The slider ended as " + execution.targets().line(slider) + ".");
  }

  private void moveTo(double share) {
    if (isIos() && sendValue(share)) {
      return;
    }
    Rect track = slider.bounds();
    double along = share <= 0 || share >= 1 ? share : INSET + share * (1 - 2 * INSET);
    Point point = new Point(track.x() + (int) (along * (track.width() - 1)), slider.touch().y());
    if (track.width() < track.height() * 2
        || !execution.screen().source().clearArea(slider).contains(point)) {
      throw execution
          .targets()
          .refusal(
              slider,
              "has no track that can be touched at that value",
              "Give a number in its own range, or drag its thumb.");
    }
    execution.surface().touch(Stroke.tap(point));
    lookAgain();
  }

  private boolean sendValue(double value) {

    boolean taken = execution.surface().setSlider(execution.screen(), slider, plain(value));
    if (taken) {
      lookAgain();
    }
    return taken;
  }

  /**
   * Reads the screen and finds the slider again, by ref or else by bounds. Flutter puts the value
   * in the label, so the ref may change.
   */
  private void lookAgain() {
    String ref = execution.reader().view().ref(slider);
    execution.finish(SettleWait.BRIEF);
    View view = execution.reader().requireView();
    slider =
        view.element(ref)
            .or(
                () ->
                    view.screen()
                        .showing(Role.SLIDER)
                        .filter(e -> e.bounds().equals(slider.bounds()))
                        .findFirst())
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.STALE_REF,
                        "The slider was moved, and then left the screen, so its value is not known.",
                        "Look at the screen and choose again."));
  }

  private Optional<Amount> shown() {
    return AMOUNT
        .matcher(slider.value())
        .results()
        .map(Amount::of)
        .findFirst()
        .or(
            () ->
                AMOUNT
                    .matcher(slider.label())
                    .results()
                    .map(Amount::of)
                    .filter(Amount::percent)
                    .findFirst());
  }

  private boolean isIos() {
    return execution.screen().platform() == Platform.IOS;
  }

  /** The number without an exponent or trailing zeros. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
