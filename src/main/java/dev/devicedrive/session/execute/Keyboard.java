package dev.devicedrive.session.execute;

import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Handset;
import dev.devicedrive.device.webdriver.Key;
import dev.devicedrive.device.webdriver.SoftKeyboard;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.app.AndroidPhone;
import dev.devicedrive.device.webdriver.app.Iphone;
import dev.devicedrive.device.webdriver.app.Phone;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.session.read.Patience;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gets the soft keyboard out of a finger's way. The drivers' own command for that is never used: on
 * iOS it presses Done, which may submit a form, and on Android Escape, which may close a dialog.
 */
final class Keyboard {
  private static final int MOST_DRAGS = 5;

  private final Stage stage;
  private final Handset handset;

  Keyboard(Stage stage) {
    this.stage = stage;
    this.handset = stage.rig().driver().handset();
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
    throw stage
        .reach()
        .refusal(element, "is under the keyboard, and scrolling did not free it", otherWays());
  }

  /** The {@code hideKeyboard} step. */
  void hide() {
    if (stage.screen().platform() == Platform.WEB && handset instanceof Phone) {
      stage.surface().blur();
      stage.finish(Patience.BRIEF);
      return;
    }
    Optional<SoftKeyboard> keyboard = handset.keyboard(stage.screen(), true);
    if (keyboard.isEmpty()) {
      stage.hint("No keyboard was showing.");
      return;
    }
    // Back reaches the dialog if the keyboard is not really there, so that takes its window as
    // proof.
    boolean pressed = (keyboard.get().measured() || !inDialog()) && pressHideKey();
    if (!pressed && handset instanceof Iphone) {
      drag(stage.screen().showing(Role.KEYBOARD).findFirst().orElseThrow(), keyboard.get());
    }
    if (handset.keyboard(stage.eyes().sighted().screen(), true).isPresent()) {
      throw stage.withoutEffect(
          "The keyboard is still up: only a key or a tap that may do more would close it.",
          "Steps scroll their targets clear of it by themselves. " + otherWays());
    }
  }

  /** The keyboard, if a finger on the element would land on it. */
  private Optional<SoftKeyboard> over(Element element) {
    Screen screen = stage.screen();
    boolean mayBe =
        screen.showing(Role.KEYBOARD).findAny().isPresent()
            ? element.is(State.COVERED)
            : screen.platform() == Platform.ANDROID
                && element.touch().y() > screen.viewport().height() / 4;
    return (mayBe ? handset.keyboard(screen, false) : Optional.<SoftKeyboard>empty())
        .filter(keys -> keys.area().contains(element.touch()))
        // Android keeps the focused field in view, wherever we guess the keyboard to be.
        .filter(keys -> keys.measured() || !element.is(State.FOCUSED));
  }

  private boolean drag(Element element, SoftKeyboard keyboard) {
    boolean sent =
        stage.surface().raise(stage.screen(), element, keyboard.above(stage.screen().viewport()));
    if (sent) {
      stage.settle(Patience.BRIEF);
    }
    return sent;
  }

  /** Android's Back, which a keyboard that is up keeps for itself, or an iPad's own key. */
  private boolean pressHideKey() {
    Optional<Point> key = stage.screen().source().hideKeyboardKey();
    if (key.isPresent()) {
      stage.surface().touch(Stroke.tap(key.get()));
    } else if (handset instanceof AndroidPhone) {
      handset.press(Key.BACK);
    } else {
      return false;
    }
    stage.settle(Patience.BRIEF);
    return true;
  }

  private boolean inDialog() {
    return handset instanceof AndroidPhone
        && stage.screen().showing(Role.DIALOG).findAny().isPresent();
  }

  private String otherWays() {
    return handset instanceof AndroidPhone
        ? "back usually closes only the keyboard; look at the screen after it."
        : "To close it, tap the app's own Done or a blank spot above it; key enter may submit the form.";
  }
}
