package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.web.ChoiceFailures;
import dev.devicedrive.device.webdriver.web.PageChoices;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Point;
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
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses from options that a page draws itself: in a list box, or in what a drop-down opens. */
final class PageOptions {
  private static final int MOST_SCROLLS = 40;
  private static final int MOST_BUTTONS_NAMED = 6;

  /** What the button that keeps a choice is called. */
  private static final Set<String> CONFIRMING =
      Set.of(
          "ok|okay|done|confirm|apply|set|select|choose|fertig|übernehmen|bestätigen|valider|terminé|aceptar|listo|confirmar|conferma|готово|ок|完了|确认|确定|確定|完成|확인"
              .split("\\|", -1));

  /** The label, or an icon's id, of a button that only closes the options. */
  private static final Pattern CLOSING =
      Pattern.compile("([a-z]+[-_]+)*close([-_](icon|button))?|×|✕");

  /** What other buttons are called that keep no choice. */
  private static final Set<String> NOT_CONFIRMING =
      Set.of("cancel", "dismiss", "clear", "clear all", "reset", "select all");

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
    View opened = execution.reader().view();
    String name = step.option();
    boolean wasMarked = true;
    Element anchor;
    List<String> offered = new ArrayList<>(showing(isOption).map(Element::label).toList());
    wheels.forEach(it -> offered.addAll(wheelOf(it).orElseThrow().options()));
    if (wheels.isEmpty() || (holding.isEmpty() && !matches(isOption).isEmpty())) {
      Element option = option(isOption);
      anchor = option;
      wasMarked = isOn(option);
      tap(option);
    } else if (step.remove()) {
      throw ChoiceFailures.singleChoice();
    } else if (wheels.size() == 1 || holding.size() == 1) {
      anchor = holding.isEmpty() ? wheels.get(0) : holding.get(0);
      name = new PageWheel(execution, choices, anchor).set(name);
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
    if (marked || (isOpen(isOption) && control.find().filter(proves).isPresent())) {
      close(name, proves, anchor, opened);
    }
    check(proves, marked, isOption, anchor);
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

  /**
   * Closes options that stay open: by their confirming button, or once the choice shows, by their
   * backdrop or their close button.
   */
  private void close(String name, Predicate<Element> proves, Element chosen, View opened) {
    List<Element> buttons =
        showing(it -> isInPopUp(it) && it.role().isControl() && !TextMatch.same(it.label(), name))
            .toList();
    List<Element> confirming =
        buttons.stream()
            .filter(it -> CONFIRMING.contains(TextMatch.normalize(it.label())))
            .toList();
    // A cross that came with the choice is a chip's, and would remove it.
    List<Element> closing = buttons.stream().filter(it -> closes(it) && isIn(opened, it)).toList();
    Optional<Point> backdrop = WebPageSource.backdrop(execution.screen());
    boolean shows = control.find().filter(proves).isPresent();
    if (confirming.size() == 1) {
      press(confirming.get(0));
    } else if (shows && backdrop.isPresent() && isCovered()) {
      execution.surface().touch(Stroke.tap(backdrop.get()));
      execution.finish(SettleWait.FULL);
    } else if (shows && closing.size() == 1 && mayConfirm(chosen).isEmpty()) {
      press(closing.get(0));
    }
  }

  private void press(Element button) {
    new Touches(execution).tap(new Target.Ref(execution.reader().view().ref(button)));
    execution.finish(SettleWait.FULL);
  }

  private boolean isOpen(Predicate<Element> isOption) {
    Optional<Element> now = control.find();
    return !matches(
                it -> isOption.test(it) && it.role().isControl() && !now.equals(Optional.of(it)))
            .isEmpty()
        || showing(it -> isNew(it) && wheelOf(it).isPresent()).findAny().isPresent();
  }

  /** {@code chosen} is the option or wheel that was operated. */
  private void check(
      Predicate<Element> proves, boolean marked, Predicate<Element> isOption, Element chosen) {
    boolean shows = control.comesTo(proves);
    boolean open = isOpen(isOption);
    String buttons = open ? mayConfirm(chosen) : "";
    Optional<Element> now = control.find();
    if (!buttons.isEmpty()) {
      // A control may show a choice as a preview, and drop it if the options are closed otherwise.
      throw execution.unproven(
          "The options are still open, and may await a confirmation. Tap the one that confirms: "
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

  /** The lines of the buttons among the open options that may be there to confirm the choice. */
  private String mayConfirm(Element chosen) {

    return showing(it -> isInPopUp(it) && (it.role() == Role.BUTTON || it.role() == Role.LINK))
        .filter(it -> !WebPageSource.aim(execution.screen(), it).isOption())
        .filter(it -> !closes(it) && !NOT_CONFIRMING.contains(TextMatch.normalize(it.label())))
        .filter(it -> !isLike(it, chosen))
        // Neither the chips inside the control nor a backdrop.
        .filter(it -> !isInControl(it))
        .filter(it -> !it.bounds().equals(execution.screen().viewport()))
        .limit(MOST_BUTTONS_NAMED)
        .map(execution.targets()::line)
        .collect(Collectors.joining(", "));
  }

  /** Options that the page does not mark as such are built like the chosen one. */
  private static boolean isLike(Element element, Element option) {
    return element.role() == option.role()
        && element.bounds().width() == option.bounds().width()
        && element.place().depth() == option.place().depth()
        && element.place().kind().equals(option.place().kind());
  }

  private static boolean closes(Element button) {
    return CLOSING
        .matcher(TextMatch.normalize(button.label().isEmpty() ? button.id() : button.label()))
        .matches();
  }

  private boolean isInControl(Element element) {
    return !isCovered() && control.find().orElse(opener).bounds().contains(element.touch());
  }

  private boolean isCovered() {
    return control.find().filter(it -> it.is(State.COVERED)).isPresent();
  }

  /** Options that were open before the step are known only by the dialog that holds them. */
  private boolean isInPopUp(Element element) {
    Screen screen = execution.screen();
    Stream<Element> dialogs = screen.outward(element).filter(it -> it.role() == Role.DIALOG);
    return isNew(element)
        || (opener.is(State.EXPANDED)
            && dialogs.anyMatch(
                dialog ->
                    control.find().stream().flatMap(screen::outward).noneMatch(dialog::equals)));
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
    return !isIn(closed, element);
  }

  private boolean isIn(View earlier, Element element) {
    return earlier.element(execution.reader().view().ref(element)).isPresent();
  }

  private static boolean isOn(Element option) {
    return option.is(State.CHECKED) || option.is(State.SELECTED);
  }
}
