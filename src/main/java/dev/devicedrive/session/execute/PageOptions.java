package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.web.ChoiceFailures;
import dev.devicedrive.device.webdriver.web.PageChoices;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.web.Chooser;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.SelectStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses from options that a page draws itself: in a list box, or in what a drop-down opens. */
final class PageOptions {
  private static final int MOST_SCROLLS = 40;

  private final SelectStep step;
  private final StepExecution execution;
  private final PageChoices choices;
  private final Element opener;
  private final PageControl control;
  private final View closed;

  PageOptions(SelectStep step, StepExecution execution, PageChoices choices, Element opener) {
    this.step = step;
    this.execution = execution;
    this.choices = choices;
    this.opener = opener;
    this.control = new PageControl(execution, opener);
    this.closed = execution.reader().view();
  }

  /** For a list box, whose options always show. */
  void chooseInside() {
    execution.keepingTarget(
        () -> {
          Element option =
              option(it -> execution.screen().outward(it).skip(1).anyMatch(control.now()::equals));
          if (!WebPageSource.aim(execution.screen(), option).isOption()) {
            throw execution
                .targets()
                .refusal(option, "is no option of a list box", "Use tap for it.");
          }
          PageControl chosen = new PageControl(execution, option);
          tap(option);
          if (!chosen.comesTo(it -> isOn(it) != step.remove())) {
            throw chosen.notTaken();
          }
        });
  }

  void openAndChoose() {
    if (opener.is(State.EXPANDED)) {
      execution.keepingTarget(
          () -> choose(it -> WebPageSource.aim(execution.screen(), it).isOption()));
      return;
    }
    execution.surface().tap(closed.screen(), PageAim.of(execution, opener, step.target()));
    try {
      execution.settle(SettleWait.FULL);
      // The tap may first change only the control, as by giving it the focus.
      if (showing(this::isNew).findAny().isEmpty()) {
        execution.settle(SettleWait.FULL);
      }
      if (showing(this::isNew).findAny().isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_INTERACTABLE,
            "No options opened.",
            opener.role().takesText()
                ? "Type into it, then tap a suggestion."
                : "Name a drop-down or a picker wheel.");
      }
      // The same words may stand on the page beneath; only what the tap revealed is an option.
      execution.keepingTarget(() -> choose(this::isNew));
    } catch (Failure failure) {
      throw failure.at("The target was tapped").with(StepResult.TAPPED, true);
    }
  }

  private void choose(Predicate<Element> isOption) {
    List<Element> wheels = showing(isOption).filter(it -> wheelOf(it).isPresent()).toList();
    List<Element> holding =
        wheels.stream()
            .filter(it -> PageWheel.indexOf(wheelOf(it).orElseThrow(), step.option()) >= 0)
            .toList();

    String name = step.option();
    boolean wasMarked = true;
    PagePopUp popUp;
    List<String> offered = new ArrayList<>(showing(isOption).map(Element::label).toList());
    wheels.forEach(it -> offered.addAll(wheelOf(it).orElseThrow().options()));
    if (wheels.isEmpty() || (holding.isEmpty() && !matches(isOption).isEmpty())) {
      Element option = option(isOption);
      popUp = new PagePopUp(execution, control, this::isNew, option);
      wasMarked = isOn(option);
      tap(option);
    } else if (step.remove()) {
      throw ChoiceFailures.singleChoice();
    } else if (wheels.size() == 1 || holding.size() == 1) {
      Element wheel = holding.isEmpty() ? wheels.get(0) : holding.get(0);
      popUp = new PagePopUp(execution, control, this::isNew, wheel);
      name = new PageWheel(execution, choices, wheel).set(name);
    } else {
      throw new Failure(
          holding.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.AMBIGUOUS,
          "%d wheels opened, and %d have that option.".formatted(wheels.size(), holding.size()),
          "Use select on each wheel by its ref.");
    }
    PageValue choice = new PageValue(opener, name, offered);
    Predicate<Element> proves = step.remove() ? choice.removed(wasMarked) : choice::shows;
    boolean marked =
        !wheels.isEmpty() || matches(isOption).stream().anyMatch(it -> isOn(it) != step.remove());
    boolean shows = control.find().filter(proves).isPresent();
    if (marked || (shows && isOpen(isOption))) {
      popUp.close(name, shows);
    }
    check(proves, marked, isOption, popUp);
  }

  /** The one option that has the step's text, scrolled to if the list draws only what shows. */
  private Element option(Predicate<Element> isOption) {
    for (Direction direction : List.of(Direction.DOWN, Direction.UP)) {
      for (int scrolls = 0; scrolls < MOST_SCROLLS && matches(isOption).isEmpty(); scrolls++) {
        Screen before = execution.screen();
        Optional<Element> list =
            showing(
                    it ->
                        it.is(State.SCROLLABLE)
                            && (isOption.test(it) || control.find().equals(Optional.of(it))))
                .findFirst();
        list.ifPresent(
            it -> {
              execution.surface().scroll(before, it, direction);
              execution.settle(SettleWait.BRIEF);
            });
        if (!Fingerprints.changed(before, execution.screen())) {
          break;
        }
      }
    }
    List<Element> options = matches(isOption);
    if (options.isEmpty()) {
      throw ChoiceFailures.noOption(
          step.option(),
          execution.screen().elements().stream()
              .filter(isOption)
              .filter(it -> it.role() != Role.DIALOG && it.role() != Role.HEADING)
              .map(Element::label)
              .filter(label -> !label.isEmpty())
              .toList());
    }
    if (options.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "%d options are called %s.".formatted(options.size(), Json.quote(step.option())),
          "Tap one by its ref.");
    }
    return options.get(0);
  }

  private List<Element> matches(Predicate<Element> isOption) {
    List<Element> named =
        execution.screen().elements().stream()
            .filter(it -> isOption.test(it) && !it.is(State.COVERED))
            .filter(
                it ->
                    Stream.concat(Stream.of(it.label()), Labels.parts(it.label()).stream())
                        .anyMatch(text -> TextMatch.same(text, step.option())))
            .toList();
    return Finder.prefer(
        Finder.prefer(named, it -> it.role().isControl()),
        it -> TextMatch.same(it.label(), step.option()));
  }

  /** Taps the option, unless it is a box that is already as the step wants it. */
  private void tap(Element option) {
    boolean box = option.role() == Role.CHECKBOX || option.role() == Role.SWITCH;
    if (step.remove() && !box) {
      throw ChoiceFailures.singleChoice();
    }
    if (!box || isOn(option) == step.remove()) {
      Target.Ref ref = new Target.Ref(execution.reader().view().ref(option));
      Element line = execution.targets().operable(ref, Finder.Purpose.TAP);
      // A menu with one listener is one line, so the touch goes to the option's own text.
      Element aimed = PageAim.of(execution, line, new Target.Query(step.option(), null, null));
      execution.surface().tap(execution.screen(), aimed);
      execution.finish(SettleWait.FULL);
    }
  }

  private boolean isOpen(Predicate<Element> isOption) {
    Optional<Element> now = control.find();
    return !matches(
                it -> isOption.test(it) && it.role().isControl() && !now.equals(Optional.of(it)))
            .isEmpty()
        || showing(it -> isNew(it) && wheelOf(it).isPresent()).findAny().isPresent();
  }

  private void check(
      Predicate<Element> proves, boolean marked, Predicate<Element> isOption, PagePopUp popUp) {
    boolean shows = control.comesTo(proves);
    boolean open = isOpen(isOption);
    String buttons = open || popUp.coversControl() ? popUp.mayConfirm() : "";
    Optional<Element> now = control.find();
    if (!buttons.isEmpty()) {
      // A control may show a choice as a preview, and drop it if the options are closed otherwise.
      throw execution.unproven(
          "A pop-up is still open, and the choice may await a confirmation. Tap what confirms it: "
              + buttons
              + ".");
    } else if (shows) {
      if (open) {
        execution.hint("The options are still open.");
      }
    } else if (open && marked) {
      throw execution.unproven(
          "The choice is made in the open options, but the control does not show it yet. Tap what"
              + " confirms or closes them.");
    } else if (now.isPresent()
        && (open
            || (opener.role() != Role.BUTTON
                && Fingerprints.sameContent(closed.screen(), execution.screen())))) {
      throw control.notTaken();
    } else {
      // It may show a short form of the option, such as DE for Germany, or be a menu of commands.
      throw execution.unproven(
          now.map(
                  it ->
                      "The option was tapped, and the control is now "
                          + execution.targets().line(it)
                          + ".")
              .orElse("The option was tapped, and its control is no longer on the screen."));
    }
  }

  private Stream<Element> showing(Predicate<Element> test) {
    return execution.screen().elements().stream()
        .filter(it -> !it.is(State.COVERED) && test.test(it));
  }

  private Optional<Chooser.Wheel> wheelOf(Element element) {
    return WebPageSource.aim(execution.screen(), element)
        .chooser()
        .filter(Chooser.Wheel.class::isInstance)
        .map(Chooser.Wheel.class::cast);
  }

  private boolean isNew(Element element) {
    return closed.element(execution.reader().view().ref(element)).isEmpty();
  }

  private static boolean isOn(Element option) {
    return option.is(State.CHECKED) || option.is(State.SELECTED);
  }
}
