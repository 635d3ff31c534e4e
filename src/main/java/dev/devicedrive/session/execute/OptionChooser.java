package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.web.ChoiceFailures;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.Wheels;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.SelectStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries out {@code select}: sets a slider or a wheel, or opens a drop-down and chooses from it.
 */
final class OptionChooser {
  /** What developers call a chooser, in a class name or an id, and the arrows that mark one. */
  private static final Pattern CHOOSER_NAME =
      Pattern.compile("(?i)(picker|spinner|drop[_-]?down|combo_?box|chooser)([_-]?(button|btn))?$");

  private static final Pattern CHOOSER_MARK = Pattern.compile("[▾▼⌄⏷˅]\\s*$");

  private final SelectStep step;
  private final Target.Query option;
  private final StepExecution execution;
  private final TargetResolver targets;

  OptionChooser(SelectStep step, StepExecution execution) {
    this.step = step;
    this.option = new Target.Query(step.option(), null, null);
    this.execution = execution;
    this.targets = execution.targets();
  }

  void perform() {
    if (execution.surface() instanceof WebSurface page) {
      new PageChooser(step, execution, page).perform();
      return;
    }
    Element control = targets.operable(step.target(), Finder.Purpose.TAP);
    View closed = execution.reader().view();
    Optional<Element> wheel = Wheels.around(closed.screen(), control);
    if (step.remove() && (wheel.isPresent() || control.role() == Role.SLIDER)) {
      throw ChoiceFailures.singleChoice();
    }
    if (Slider.isNative(execution, control)) {
      new Slider(execution, control).set(step.option());
    } else if (wheel.isPresent()) {
      new Wheel(execution, wheel.get()).set(step.option());
    } else if (inside(control).anyMatch(Toggle::isBox) && !control.role().isControl()) {
      String ref = closed.ref(control);
      tick(
          only(
              element ->
                  execution
                      .screen()
                      .outward(element)
                      .map(execution.reader().view()::ref)
                      .anyMatch(ref::equals)));
    } else {
      open(control, closed);
    }
  }

  private void open(Element control, View closed) {
    if (!looksLikeChooser(control)) {
      throw targets.refusal(
          control,
          "does not look like a drop-down, a wheel or a slider",
          "If it does open a list of options, tap it and then tap the option.");
    }
    execution.surface().tap(closed.screen(), control);
    try {
      execution.settle(SettleWait.FULL);
      if (!Fingerprints.changed(closed.screen(), execution.screen())) {
        throw new Failure(
            ErrorCode.NOT_INTERACTABLE,
            "No options opened.",
            "Name a drop-down or a picker wheel.");
      }
      execution.keepingTarget(() -> choose(control, closed));
    } catch (Failure failure) {
      throw failure.at("The target was tapped").with(StepResult.TAPPED, true);
    }
  }

  /**
   * Tapping a field only gives it the focus, and a settings row that shows a value is there to
   * change it.
   */
  private boolean looksLikeChooser(Element control) {
    String kind = control.place().kind();
    boolean named = CHOOSER_NAME.matcher(control.id()).find() || CHOOSER_NAME.matcher(kind).find();
    return Stream.concat(Stream.of(control), inside(control))
            .anyMatch(
                part -> part.role() == Role.SELECT || CHOOSER_MARK.matcher(part.label()).find())
        || control.role() == Role.TEXTFIELD
        || (control.role() == Role.BUTTON
            && (named || (kind.endsWith("Cell") && !control.value().isEmpty())));
  }

  private void choose(Element control, View closed) {
    List<Element> wheels =
        execution.screen().elements().stream()
            .filter(
                e ->
                    Wheels.isWheel(e)
                        && !e.is(State.OFFSCREEN)
                        && !e.is(State.COVERED)
                        && isNew(e, closed))
            .toList();
    if (wheels.size() == 1 && !step.remove()) {
      new Wheel(execution, wheels.get(0)).set(step.option());
      return;
    }
    // The same words may stand on the page beneath; only what the tap revealed is an option.
    Element chosen = only(element -> isNew(element, closed));
    if (Toggle.in(execution.screen(), chosen)
        .filter(box -> box.role() == Role.CHECKBOX && (step.remove() || Toggle.isOn(box)))
        .isPresent()) {
      tick(chosen);
      execution.hint("The options are still open.");
      return;
    }
    if (step.remove()) {
      throw ChoiceFailures.singleChoice();
    }
    View open = execution.reader().view();
    new Touches(execution).tap(new Target.Ref(open.ref(chosen)));
    execution.finish(SettleWait.FULL);
    check(control, closed, open, chosen);
  }

  /** The one option that has the step's text, scrolled to if need be. */
  private Element only(Predicate<Element> isOption) {
    Supplier<List<Element>> matches =
        () ->
            targets.all(option).stream()
                .filter(isOption)
                .filter(element -> !targets.isHidden(element))
                .toList();
    new Scrolling(execution).search(Optional.empty(), () -> !matches.get().isEmpty());
    List<Element> options = matches.get();
    if (options.size() != 1) {
      throw new Failure(
          options.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.AMBIGUOUS,
          "%s called %s."
              .formatted(
                  options.isEmpty() ? "No option is" : options.size() + " options are",
                  Json.quote(step.option())),
          "Tap one of the options that the list shows, or go back.");
    }
    return options.get(0);
  }

  private void tick(Element box) {
    new Toggle(execution).set(new Target.Ref(execution.reader().view().ref(box)), !step.remove());
  }

  /**
   * The choice must show: as the option's tick while the options are open, or else on the control.
   */
  private void check(Element control, View closed, View open, Element chosen) {
    View after = execution.reader().requireView();
    Optional<Element> tick =
        after.element(open.ref(chosen)).flatMap(still -> Toggle.in(after.screen(), still));
    if (tick.filter(Toggle::isOn).isPresent()) {
      execution.hint("The options are still open.");
      return;
    }
    Optional<Element> now =
        after
            .element(closed.ref(control))
            .or(
                () ->
                    after
                        .screen()
                        .showing(control.role())
                        .filter(e -> e.bounds().contains(control.touch()) && !e.is(State.COVERED))
                        .findFirst());
    String shown = now.map(element -> words(after.screen(), element)).orElse("");
    List<String> parts = Labels.parts(shown).stream().map(TextMatch::normalize).toList();
    if (parts.contains(TextMatch.normalize(step.option()))) {
      return;
    }
    boolean otherOption =
        open.screen().elements().stream()
            .anyMatch(
                other ->
                    !other.equals(chosen)
                        && other.role() == chosen.role()
                        && closed.element(open.ref(other)).isEmpty()
                        && parts.contains(TextMatch.normalize(other.label())));
    // Words that were there before prove nothing: "Large" is in "Extra Large".
    boolean same = shown.equals(words(closed.screen(), control));
    if (!otherOption && !same && TextMatch.hasWords(shown, step.option())) {
      return;
    }
    boolean unchanged = same && !control.value().isEmpty();
    if (tick.isPresent() || otherOption || unchanged) {
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "So was %s, but the choice does not show: %s"
              .formatted(
                  Json.quote(step.option()), targets.line(tick.or(() -> now).orElse(chosen))),
          "Look at the screen: the app may have refused it, or want it confirmed.");
    }
    // It may show a short form of the option, such as DE for Germany, or nothing at all.
    throw execution.unproven(
        now.map(
                element ->
                    "The option was tapped, and the control is now " + targets.line(element) + ".")
            .orElse("The option was tapped, and its control is no longer on the screen."));
  }

  private static String words(Screen screen, Element control) {
    return screen.elements().stream()
        .filter(part -> screen.outward(part).anyMatch(control::equals))
        .flatMap(part -> Stream.of(part.label(), part.value()))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(Labels.JOINT));
  }

  private Stream<Element> inside(Element container) {
    Screen screen = execution.screen();
    return screen.elements().stream()
        .filter(
            part -> !part.equals(container) && screen.outward(part).anyMatch(container::equals));
  }

  private boolean isNew(Element element, View closed) {
    return closed.element(execution.reader().view().ref(element)).isEmpty();
  }
}
