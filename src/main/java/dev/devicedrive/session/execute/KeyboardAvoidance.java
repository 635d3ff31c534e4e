package dev.devicedrive.session.execute;

import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.SoftKeyboard;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.app.AndroidControls;
import dev.devicedrive.device.webdriver.app.IosControls;
import dev.devicedrive.device.webdriver.app.PhoneControls;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.Key;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Uncovers an element that is under the soft keyboard, or hides the keyboard. The drivers' own
 * command for that is never used: on iOS it presses Done, which may submit a form, and on Android
 * Escape, which may close a dialog.
 */
final class KeyboardAvoidance {
  private static final int MOST_DRAGS = 5;

  private final StepExecution execution;
  private final DeviceControls controls;

  KeyboardAvoidance(StepExecution execution) {
    this.execution = execution;
    this.controls = execution.driver().controls();
  }

  /** Whether a keyboard that the screen lists lies over the element. */
  static boolean covers(Screen screen, Element element) {
    return screen.showing(Role.KEYBOARD).anyMatch(keys -> keys.bounds().contains(element.touch()));
  }

  /** The element once the keyboard is not over it. {@code again} finds it on the current screen. */
  Element clearFrom(Element covered, Supplier<Element> again) {
    Element element = covered;
    Optional<SoftKeyboard> keyboard = over(element);
    for (int drags = 0;
        drags < MOST_DRAGS && keyboard.isPresent() && drag(element, keyboard.get());
        drags++) {
      Rect was = element.bounds();
      element = again.get();
      keyboard = over(element);
      if (element.bounds().equals(was)) {
        break;
      }
    }
    if (keyboard.isEmpty()) {
      return element;
    }
    if (!inDialog() && pressHideKey()) {
      element = again.get();
      if (over(element).isEmpty()) {
        return element;
      }
    }
    throw execution
        .targets()
        .refusal(element, "is under the keyboard, and scrolling did not free it", otherWays());
  }

  /** The {@code hideKeyboard} step. */
  void hide() {
    if (execution.screen().platform() == Platform.WEB && controls instanceof PhoneControls) {
      execution.surface().blur();
      execution.finish(SettleWait.BRIEF);
      return;
    }
    Optional<SoftKeyboard> keyboard = controls.keyboard(execution.screen(), true);
    if (keyboard.isEmpty()) {
      execution.hint("No keyboard was showing.");
      return;
    }
    // If no keyboard is really showing, Back would close the dialog. So in a dialog, press it only
    // if the device reported the keyboard's window.
    boolean pressed = (keyboard.get().measured() || !inDialog()) && pressHideKey();
    if (!pressed && controls instanceof IosControls) {
      drag(execution.screen().showing(Role.KEYBOARD).findFirst().orElseThrow(), keyboard.get());
    }
    if (controls.keyboard(execution.reader().requireView().screen(), true).isPresent()) {
      throw execution.withoutEffect(
          "The keyboard is still up: only a key or a tap that may do more would close it.",
          "Steps scroll their targets clear of it by themselves. " + otherWays());
    }
  }

  /** The keyboard, if a finger on the element would land on it. */
  private Optional<SoftKeyboard> over(Element element) {
    Screen screen = execution.screen();
    boolean mayBe =
        screen.showing(Role.KEYBOARD).findAny().isPresent()
            ? element.is(State.COVERED)
            : screen.platform() == Platform.ANDROID
                && element.touch().y() > screen.viewport().height() / 4;
    return (mayBe ? controls.keyboard(screen, false) : Optional.<SoftKeyboard>empty())
        .filter(keys -> keys.area().contains(element.touch()))
        // Android keeps the focused field in view, wherever we guess the keyboard to be.
        .filter(keys -> keys.measured() || !element.is(State.FOCUSED));
  }

  private boolean drag(Element element, SoftKeyboard keyboard) {
    boolean sent =
        execution
            .surface()
            .raise(execution.screen(), element, keyboard.above(execution.screen().viewport()));
    if (sent) {
      execution.settle(SettleWait.BRIEF);
    }
    return sent;
  }

  /**
   * Presses an iPad's hide key, or Android's Back, which an open keyboard consumes. Returns false
   * if there is neither.
   */
  private boolean pressHideKey() {
    Optional<Point> key = execution.screen().source().hideKeyboardKey();
    if (key.isPresent()) {
      execution.surface().touch(Stroke.tap(key.get()));
    } else if (controls instanceof AndroidControls) {
      controls.press(Key.BACK);
    } else {
      return false;
    }
    execution.settle(SettleWait.BRIEF);
    return true;
  }

  private boolean inDialog() {
    return controls instanceof AndroidControls
        && execution.screen().showing(Role.DIALOG).findAny().isPresent();
  }

  private String otherWays() {
    return controls instanceof AndroidControls
        ? "back usually closes only the keyboard; look at the screen after it."
        : "To close it, tap the app's own Done or a blank spot above it; key enter may submit the form.";
  }
}
