package dev.devicedrive.session.execute;

import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The buttons around the open options of a drop-down: those that confirm them or close them. */
final class PagePopUp {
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

  private final StepExecution execution;
  private final PageControl control;
  private final Predicate<Element> isNew;
  private final View opened;
  private final Element chosen;

  /**
   * Made while the options are open, just before the choice.
   *
   * @param isNew whether an element has appeared in this step
   * @param chosen the option or wheel that is about to be operated
   */
  PagePopUp(
      StepExecution execution, PageControl control, Predicate<Element> isNew, Element chosen) {
    this.execution = execution;
    this.control = control;
    this.isNew = isNew;
    this.opened = execution.reader().view();
    this.chosen = chosen;
  }

  /**
   * Taps the confirming button. If there is nothing to confirm and the control shows the choice,
   * taps the backdrop or the close button.
   */
  void close(String option, boolean choiceShows) {
    List<Element> buttons = controls().filter(it -> !TextMatch.same(it.label(), option)).toList();
    List<Element> confirming =
        buttons.stream()
            .filter(it -> CONFIRMING.contains(TextMatch.normalize(it.label())))
            .toList();
    // A cross that came with the choice is a chip's, and would remove it.
    List<Element> closing =
        buttons.stream().filter(it -> closes(it) && opened.element(ref(it)).isPresent()).toList();
    Optional<Point> backdrop = WebPageSource.backdrop(execution.screen());
    boolean mayClose = choiceShows && mayConfirm().isEmpty();
    if (confirming.size() == 1) {
      tap(confirming.get(0));
    } else if (mayClose && backdrop.isPresent() && coversControl()) {
      execution.surface().touch(Stroke.tap(backdrop.get()));
      execution.finish(SettleWait.FULL);
    } else if (mayClose && closing.size() == 1) {
      tap(closing.get(0));
    }
  }

  /** The lines of the buttons that may be there to confirm the choice; empty if there are none. */
  String mayConfirm() {
    Screen screen = execution.screen();
    return controls()
        .filter(it -> it.role() == Role.BUTTON || it.role() == Role.LINK)
        .filter(it -> !WebPageSource.aim(screen, it).isOption() && !isLikeChosen(it))
        .filter(it -> !closes(it) && !NOT_CONFIRMING.contains(TextMatch.normalize(it.label())))
        // Neither a chip inside the control nor a backdrop.
        .filter(it -> !isInControl(it) && it.bounds().height() < screen.viewport().height() / 2)
        .limit(MOST_BUTTONS_NAMED)
        .map(execution.targets()::line)
        .collect(Collectors.joining(", "));
  }

  boolean coversControl() {
    return control.find().filter(it -> it.is(State.COVERED)).isPresent();
  }

  private Stream<Element> controls() {
    return execution.screen().elements().stream()
        .filter(it -> it.role().isControl() && !it.is(State.COVERED))
        .filter(it -> isNew.test(it) || isInDialogOfOptions(it));
  }

  /** Options that were open before the step are known only by the dialog that holds them. */
  private boolean isInDialogOfOptions(Element element) {
    Screen screen = execution.screen();
    return opened
        .screen()
        .outward(chosen)
        .filter(it -> it.role() == Role.DIALOG)
        .findFirst()
        .flatMap(dialog -> execution.reader().view().element(opened.ref(dialog)))
        .filter(
            dialog -> control.find().stream().flatMap(screen::outward).noneMatch(dialog::equals))
        .filter(dialog -> screen.outward(element).anyMatch(dialog::equals))
        .isPresent();
  }

  /** Options that the page does not mark as such are built like the chosen one. */
  private boolean isLikeChosen(Element element) {
    return element.role() == chosen.role()
        && element.bounds().width() == chosen.bounds().width()
        && element.place().depth() == chosen.place().depth()
        && element.place().kind().equals(chosen.place().kind());
  }

  private boolean isInControl(Element element) {
    return !coversControl()
        && control.find().filter(it -> it.bounds().contains(element.touch())).isPresent();
  }

  private static boolean closes(Element button) {
    String name = button.label().isEmpty() ? button.id() : button.label();
    return CLOSING.matcher(TextMatch.normalize(name)).matches();
  }

  private void tap(Element button) {
    new Touches(execution).tap(new Target.Ref(ref(button)));
    execution.finish(SettleWait.FULL);
  }

  private String ref(Element element) {
    return execution.reader().view().ref(element);
  }
}
