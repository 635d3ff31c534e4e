package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.web.PageChoices;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.web.Chooser;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.regex.Matcher;

/** Sets a page's slider or number wheel, and reads the result back. */
final class PageSlider {

  private static final int MOST_DRAGS = 3;
  private static final int MOST_KEYS = 500;
  private static final int MOVE_MILLIS = 120;

  /** A browser reports no move of a finger until it has gone about half this many pixels. */
  private static final int FIRST_MOVE = 32;

  /**
   * A percentage may fall between two steps. The nearest will do within this share of the range.
   */
  private static final double ROUGHLY = 0.05;

  /** A value within this share of the range rounds to the percentage that was asked for. */
  private static final double ROUNDING = 0.005;

  private final StepExecution execution;
  private final PageChoices choices;
  private final PageControl control;

  PageSlider(StepExecution execution, PageChoices choices, Element slider) {
    this.execution = execution;
    this.choices = choices;
    this.control = new PageControl(execution, slider);
  }

  /** {@code text} is a number in the slider's own range, or a percentage of that range. */
  void set(String text) {
    Chooser.Track track = track();
    double range = track.max() - track.min();
    Matcher amount = Slider.AMOUNT.matcher(text.strip());
    boolean parsed = amount.matches();
    boolean percent = parsed && amount.group(2) != null;
    double number = parsed ? Double.parseDouble(amount.group(1).replace(',', '.')) : Double.NaN;
    double wanted = percent ? track.min() + range * number / 100 : number;
    if (!parsed || wanted < track.min() || wanted > track.max()) {
      throw Failure.badInput(
          "This control takes a number from %s to %s. Nothing was sent."
              .formatted(Slider.plain(track.min()), Slider.plain(track.max())),
          "Give such a number, or a share of the range, such as 80%.");
    }
    if (isAt(wanted)) {
      return;
    }
    double step = track.step();
    if (WebPageSource.handle(execution.screen(), control.now())
            .filter(it -> it.address().equals(it.target()))
            .isPresent()
        && control.now().place().kind().equals("input")) {
      execution.surface().type(execution.screen(), control.now(), Slider.plain(wanted), false);
      execution.finish(SettleWait.BRIEF);
    } else {
      dragTo(wanted);
      if (!isAt(wanted) && !(percent && isNearest(wanted, step))) {
        step = stepTo(wanted);
      }
    }
    if (Double.isNaN(track().value())) {
      throw execution.unproven("The slider was moved, but shows no value.");
    }
    if (percent && !isAt(wanted) && isNearest(wanted, step)) {
      execution.hint("The slider ended as " + execution.targets().line(control.now()) + ".");
    } else if (!control.comesTo(it -> isAt(wanted))) {
      throw control.notTaken();
    }
  }

  /** Whether no value that the slider can hold is closer. {@code step} is 0 if it is not known. */
  private boolean isNearest(double wanted, double step) {
    Chooser.Track track = track();
    double range = track.max() - track.min();
    double allowed = step > 0 ? Math.min(step / 2, ROUGHLY * range) : ROUNDING * range;
    return Math.abs(track.value() - wanted) <= allowed + 1e-6;
  }

  /** Drags the thumb, and corrects each drag by what the last one missed. */
  private void dragTo(double wanted) {
    double aim = wanted;
    for (int drags = 0;
        drags < MOST_DRAGS && !isAt(wanted) && track().ends().size() == 2;
        drags++) {
      Chooser.Track before = track();
      Point from = control.now().touch();
      Point to = pointOf(before, aim);
      execution
          .surface()
          .touch(
              List.of(
                  new Stroke.Press(from),
                  new Stroke.Move(firstMove(before, from), MOVE_MILLIS),
                  new Stroke.Move(to, MOVE_MILLIS),
                  new Stroke.Pause(MOVE_MILLIS),
                  new Stroke.Release()));
      execution.finish(SettleWait.BRIEF);
      if (track().value() == before.value() || Double.isNaN(track().value())) {
        return;
      }
      aim += wanted - track().value();
    }
  }

  /** A point along the track, toward its middle, that is far enough away to start a drag. */
  private static Point firstMove(Chooser.Track track, Point from) {
    Point least = track.ends().get(0);
    Point most = track.ends().get(1);
    return least.y() == most.y()
        ? new Point(
            from.x() + (2 * from.x() < least.x() + most.x() ? FIRST_MOVE : -FIRST_MOVE), from.y())
        : new Point(
            from.x(), from.y() + (2 * from.y() < least.y() + most.y() ? FIRST_MOVE : -FIRST_MOVE));
  }

  private Point pointOf(Chooser.Track track, double value) {
    double share = (value - track.min()) / (track.max() - track.min());
    Point least = track.ends().get(0);
    Point most = track.ends().get(1);
    Rect view = execution.screen().viewport();
    long x = Math.round(least.x() + share * (most.x() - least.x()));
    long y = Math.round(least.y() + share * (most.y() - least.y()));
    return new Point(
        (int) Math.max(0, Math.min(view.right() - 1, x)),
        (int) Math.max(0, Math.min(view.bottom() - 1, y)));
  }

  /**
   * Arrow keys are exact where a finger is not. The first one shows how far each goes, which is
   * returned.
   */
  private double stepTo(double wanted) {
    if (Double.isNaN(track().value()) && track().ends().isEmpty()) {
      // An empty spin button gets a value with its first key.
      press(1);
    }
    if (isAt(wanted) || Double.isNaN(track().value())) {
      return 0;
    }
    double before = track().value();
    press(wanted > before ? 1 : -1);
    double step = Math.abs(track().value() - before);
    long steps = step == 0 ? 0 : Math.round((wanted - track().value()) / step);
    if (steps != 0) {
      press((int) Math.max(-MOST_KEYS, Math.min(MOST_KEYS, steps)));
    }
    return step;
  }

  private void press(int steps) {
    try {
      choices.step(execution.screen(), control.now(), steps);
    } catch (DriverFailure failure) {
      // A control that cannot have the focus takes no keys.
      throw failure.code() == ErrorCode.NOT_INTERACTABLE ? control.notTaken() : failure;
    }
    execution.finish(SettleWait.BRIEF);
  }

  private Chooser.Track track() {
    return control.as(Chooser.Track.class);
  }

  private boolean isAt(double wanted) {
    return Math.abs(track().value() - wanted) < 1e-6;
  }
}
