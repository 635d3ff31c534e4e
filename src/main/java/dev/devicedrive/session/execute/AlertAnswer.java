package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.app.IosControls;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.session.execute.AlertButtons.Button;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Answers an alert. The drivers' own commands choose a button by its position, so in an app the
 * button is found on the screen and tapped.
 *
 * @param answer {@code accept}, {@code dismiss} or a button's label
 */
record AlertAnswer(String answer) {
  private static final List<Button> OF_A_PAGE =
      List.of(new Button(BrowserScreens.OK, ""), new Button("Cancel", ""));

  void perform(StepExecution execution) {
    DeviceControls controls = execution.driver().controls();
    if (execution.surface() instanceof WebSurface page) {
      // On iOS the same command would answer a system alert.
      if (controls instanceof IosControls && !page.showsDialog()) {
        throw noAlert();
      }
      page.answerAlert(new AlertButtons(OF_A_PAGE, true).choose(answer) == 0);
    } else if (!tapListed(execution)) {
      answerUnlisted(execution, controls);
    }
    execution.finish(SettleWait.FULL);
  }

  /** Whether there is an alert to answer on the screen that was last read. */
  static boolean isShown(StepExecution execution) {
    if (execution.surface() instanceof WebSurface page) {
      return page.showsDialog();
    }
    Screen screen = execution.screen();
    return screen.showing(Role.DIALOG).findAny().isPresent()
        || screen.showing(Role.BUTTON).anyMatch(e -> button(screen, e).isAndroidsOwn())
        || (execution.driver().controls() instanceof IosControls iphone
            && !iphone.alertButtons().isEmpty());
  }

  /**
   * Taps the chosen button of an alert in the element list. Returns false, having sent nothing, if
   * the list has no alert.
   */
  private boolean tapListed(StepExecution execution) {
    if (execution.reader().readFailure().isPresent()) {
      return false;
    }
    View view = execution.reader().view();
    Screen screen = view.screen();
    Optional<Element> dialog =
        screen.showing(Role.DIALOG).filter(e -> !e.is(State.COVERED)).reduce((under, over) -> over);
    Predicate<Element> inside =
        e -> dialog.isPresent() && screen.outward(e).anyMatch(dialog.get()::equals);
    // Some manufacturers' dialogs fill their window, and can be recognised only by Android's button
    // ids.
    List<Element> buttons =
        screen.elements().stream()
            .filter(e -> e.role() == Role.BUTTON)
            .filter(dialog.isPresent() ? inside : e -> button(screen, e).isAndroidsOwn())
            .toList();
    if (buttons.isEmpty()) {
      return false;
    }
    boolean asks =
        dialog.filter(e -> !e.place().kind().endsWith("Sheet")).isPresent()
            && screen.elements().stream()
                .filter(inside)
                .anyMatch(e -> !e.role().isControl() && !e.label().isEmpty());
    int chosen =
        new AlertButtons(buttons.stream().map(e -> button(screen, e)).toList(), asks)
            .choose(answer);
    new Touches(execution).tap(new Target.Ref(view.ref(buttons.get(chosen))));
    return true;
  }

  /** A hub that lacks {@code respectSystemAlerts} leaves iOS's alerts out of the source. */
  private void answerUnlisted(StepExecution execution, DeviceControls controls) {
    if (controls instanceof IosControls iphone) {
      List<String> labels = iphone.alertButtons();
      if (!labels.isEmpty()) {
        List<Button> buttons = labels.stream().map(label -> new Button(label, "")).toList();
        iphone.pressAlertButton(labels.get(new AlertButtons(buttons, false).choose(answer)));
        return;
      }
    }
    throw execution.reader().readFailure().orElseGet(AlertAnswer::noAlert);
  }

  /**
   * The element as an alert button, with its full id if it is one of Android's own. The list
   * shortens ids, and an app may have a {@code button1} too.
   */
  private static Button button(Screen screen, Element element) {
    Selector stock = new Selector("id", "android:id/" + element.id());
    boolean isStock =
        element.id().matches("button\\d") && screen.source().selectors(element).contains(stock);
    return new Button(element.label(), isStock ? stock.value() : element.id());
  }

  private static Failure noAlert() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "No alert is on the screen. Nothing was tapped.",
        "If the app draws a dialog of its own, tap its button. From a page, context native shows the system's.");
  }
}
