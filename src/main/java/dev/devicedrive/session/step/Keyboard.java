package dev.devicedrive.session.step;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.session.sight.Patience;
import dev.devicedrive.webdriver.Handset;
import java.util.Optional;

/** Keeps a finger off the soft keyboard, which an Android source usually leaves out. */
final class Keyboard {
  /** The share of an upright screen, from the top, that no keyboard reaches. */
  private static final double ABOVE_ANY_KEYBOARD = 0.5;

  private final Stage stage;
  private final Handset handset;

  Keyboard(Stage stage) {
    this.stage = stage;
    this.handset = stage.rig().driver().handset();
  }

  static boolean covers(Screen screen, Element element) {
    return listed(screen).filter(keys -> keys.bounds().contains(element.touch())).isPresent();
  }

  /** Hides the keyboard if it may lie over the element, and says whether it did. */
  boolean clearFrom(Element element) {
    boolean inTheWay =
        isUnlisted()
            ? isLow(element)
            : element.is(State.COVERED) && covers(stage.screen(), element);
    return inTheWay && hide();
  }

  /** A swipe that starts on a keyboard types, and one that is not listed cannot be avoided. */
  void clearForScrolling() {
    if (isUnlisted()) {
      hide();
    }
  }

  /** The driver's answer proves little either way, so the device is asked again afterwards. */
  private boolean hide() {
    if (!handset.keyboardShown(stage.screen())) {
      return false;
    }
    try {
      handset.hideKeyboard();
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.SESSION_GONE) {
        throw failure;
      }
    }
    stage.settle(Patience.BRIEF);
    if (handset.keyboardShown(stage.eyes().sighted().screen())) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          "The keyboard is in the way and would not hide, so the action was not sent.",
          "Close it with key enter, a tap above it or (on Android) back; or use x and y above it.");
    }
    return true;
  }

  private boolean isUnlisted() {
    return stage.screen().platform() == Platform.ANDROID && listed(stage.screen()).isEmpty();
  }

  private boolean isLow(Element element) {
    Rect view = stage.screen().viewport();
    double clear = view.width() > view.height() ? ABOVE_ANY_KEYBOARD / 2 : ABOVE_ANY_KEYBOARD;
    return !element.is(State.FOCUSED) && element.touch().y() > view.y() + view.height() * clear;
  }

  private static Optional<Element> listed(Screen screen) {
    return screen.elements().stream()
        .filter(element -> element.role() == Role.KEYBOARD)
        .findFirst();
  }
}
