package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.web.ChoiceFailures;
import dev.devicedrive.device.webdriver.web.PageChoices;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.web.Chooser;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.SelectStep;
import java.math.BigDecimal;
import java.util.Optional;

/** Carries out {@code select} on a page, in the way that its kind of control needs. */
final class PageChooser {
  private final SelectStep step;
  private final StepExecution execution;
  private final PageChoices choices;

  PageChooser(SelectStep step, StepExecution execution, WebSurface surface) {
    this.step = step;
    this.execution = execution;
    this.choices = surface.choices();
  }

  void perform() {
    Element control = execution.targets().operable(step.target(), Finder.Purpose.READ);
    Chooser chooser =
        WebPageSource.aim(execution.screen(), control)
            .chooser()
            .filter(it -> !(it instanceof Chooser.Opener opener) || opener.mayOffer(step.option()))
            .orElse(null);
    PageOptions options = new PageOptions(step, execution, choices, control);
    if (control.place().kind().equals("select")) {
      chooseNatively(control);
    } else if (control.role() == Role.LIST) {
      options.chooseInside();
    } else if (chooser instanceof Chooser.Opener
        || (chooser == null && control.role() == Role.SELECT)) {
      options.openAndChoose();
    } else if (chooser == null) {
      throw execution
          .targets()
          .refusal(
              control,
              "does not look like a drop-down, a wheel or a slider",
              "If it does open a list of options, tap it and then tap the option.");
    } else if (step.remove()) {
      throw ChoiceFailures.singleChoice();
    } else if (chooser instanceof Chooser.Wheel) {
      new PageWheel(execution, choices, control).set(step.option());
    } else if (chooser instanceof Chooser.Track) {
      new PageSlider(execution, choices, control).set(step.option());
    } else {
      typeNumber(control);
    }
  }

  private void chooseNatively(Element select) {
    PageControl control = new PageControl(execution, select);
    Screen before = execution.screen();
    Optional<String> chosen = choices.choose(before, select, step.option(), step.remove());
    execution.finish(SettleWait.BRIEF);
    if (chosen.isEmpty() || control.comesTo(it -> holds(it, chosen.get()) != step.remove())) {
      return;
    }
    if (Fingerprints.sameContent(before, execution.screen())) {
      throw control.notTaken();
    }
    // It may have run a command or opened another page, or the page may have refused the choice.
    throw execution.unproven(
        control
            .find()
            .map(
                now ->
                    "The option was chosen, but the page changed the control again: "
                        + execution.targets().line(now))
            .orElse("The option was chosen, and its control is no longer on the screen."));
  }

  /** A multi-select's value is its chosen options, joined by commas. */
  private static boolean holds(Element select, String option) {
    return TextMatch.normalize(", " + select.value() + ",")
        .contains(TextMatch.normalize(", " + option + ","));
  }

  private void typeNumber(Element field) {
    String number = step.option().strip();
    if (!number.matches("-?\\d+(\\.\\d+)?")) {
      throw Failure.badInput(
          "This control takes a number. Nothing was sent.", "Write text as 7 or 2.5.");
    }
    PageControl control = new PageControl(execution, field);
    execution.surface().type(execution.screen(), field, number, false);
    // A stepper applies its limits when it loses the focus.
    execution.surface().blur();
    execution.finish(SettleWait.BRIEF);
    if (!control.comesTo(
        it ->
            it.value().matches("-?\\d+(\\.\\d+)?")
                && new BigDecimal(it.value()).compareTo(new BigDecimal(number)) == 0)) {
      throw control.notTaken();
    }
  }
}
