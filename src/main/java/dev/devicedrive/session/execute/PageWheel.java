package dev.devicedrive.session.execute;

import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.web.ChoiceFailures;
import dev.devicedrive.device.webdriver.web.PageChoices;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.web.Chooser;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns a page's picker wheel to an option, and reads the result back. */
final class PageWheel {
  private static final int MOST_TURNS = 40;
  private static final int TURN_MILLIS = 300;

  /** A finger that rests this long before it lifts leaves the wheel no momentum. */
  private static final int REST_MILLIS = 400;

  private final StepExecution execution;
  private final PageChoices choices;
  private final PageControl control;

  PageWheel(StepExecution execution, PageChoices choices, Element wheel) {
    this.execution = execution;
    this.choices = choices;
    this.control = new PageControl(execution, wheel);
  }

  /** Where the option is among the wheel's, or -1. The number 7 also finds "07". */
  static int indexOf(Chooser.Wheel wheel, String option) {
    List<String> options = wheel.options();
    return Stream.<Predicate<String>>of(
            option::equals,
            it -> TextMatch.same(it, option),
            it -> unpadded(it).equals(unpadded(option)))
        .flatMap(test -> options.stream().filter(test))
        .findFirst()
        .map(options::indexOf)
        .orElse(-1);
  }

  private static String unpadded(String number) {
    return number.strip().replaceFirst("^0+(?=\\d+$)", "");
  }

  /** Returns the option as the wheel writes it. */
  String set(String option) {
    Chooser.Wheel wheel = control.as(Chooser.Wheel.class);
    if (indexOf(wheel, option) < 0) {
      throw ChoiceFailures.noOption(option, wheel.options());
    }
    String wanted = wheel.options().get(indexOf(wheel, option));
    for (int turns = 0; turns < MOST_TURNS && wheel.options().contains(wanted); turns++) {
      int from = wheel.index();
      int rows = wheel.options().indexOf(wanted) - from;
      if (rows == 0) {
        break;
      }
      turn(wheel, rows);
      execution.finish(SettleWait.BRIEF);
      control.comesTo(it -> WebPageSource.aim(execution.screen(), it).chooser().isPresent());
      wheel = control.as(Chooser.Wheel.class);
      if (wheel.index() == from) {
        break;
      }
    }
    if (!control.comesTo(it -> TextMatch.hasWords(it.value(), wanted) && isAt(wanted))) {
      throw control.notTaken();
    }
    return wanted;
  }

  /** The value's words alone prove nothing: "Large" is in "Extra Large". */
  private boolean isAt(String option) {
    Chooser.Wheel wheel = control.as(Chooser.Wheel.class);
    return wheel.index() >= 0
        && wheel.index() < wheel.options().size()
        && wheel.options().get(wheel.index()).equals(option);
  }

  private void turn(Chooser.Wheel wheel, int rows) {
    Element element = control.now();
    if (wheel.scrolls()) {
      choices.turn(execution.screen(), element, rows * wheel.rowHeight());
      return;
    }
    // The finger may leave the wheel once it has hold of it, but not the screen.
    Point from = element.touch();
    int room =
        (rows > 0 ? from.y() : execution.screen().viewport().bottom() - 1 - from.y())
            / wheel.rowHeight();
    int pixels = Integer.signum(rows) * Math.min(Math.abs(rows), room) * wheel.rowHeight();
    Point to = new Point(from.x(), from.y() - pixels);
    execution
        .surface()
        .touch(
            List.of(
                new Stroke.Press(from),
                new Stroke.Move(to, TURN_MILLIS),
                new Stroke.Pause(REST_MILLIS),
                new Stroke.Release()));
  }
}
