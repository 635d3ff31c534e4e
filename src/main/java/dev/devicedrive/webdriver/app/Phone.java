package dev.devicedrive.webdriver.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.webdriver.Handset;
import dev.devicedrive.webdriver.Key;
import dev.devicedrive.webdriver.Wire;
import java.util.Map;

/** What Android and iOS devices do alike; each subclass holds what its drivers do differently. */
public abstract sealed class Phone implements Handset {
  final Wire wire;
  final Forms forms;
  private final String appIdName;
  private final String locationCommand;

  private Phone(Wire wire, Forms forms, String appIdName, String locationCommand) {
    this.wire = wire;
    this.forms = forms;
    this.appIdName = appIdName;
    this.locationCommand = locationCommand;
  }

  @Override
  public boolean keyboardShown(Screen screen) {
    return screen.elements().stream().anyMatch(element -> element.role() == Role.KEYBOARD);
  }

  @Override
  public void hideKeyboard() {
    forms.send(
        "hide the keyboard",
        forms.post("/appium/device/hide_keyboard", Map.of()),
        forms.mobile("hideKeyboard", Map.of()));
  }

  @Override
  public void launchApp(String appId) {
    Map<String, String> app = Map.of(appIdName, appId);
    forms.send(
        "launch an app",
        forms.post("/appium/device/activate_app", app),
        forms.mobile("activateApp", app));
  }

  @Override
  public void terminateApp(String appId) {
    Map<String, String> app = Map.of(appIdName, appId);
    forms.send(
        "stop an app",
        forms.post("/appium/device/terminate_app", app),
        forms.mobile("terminateApp", app));
  }

  @Override
  public void rotate(boolean landscape) {
    Map<String, String> body = Map.of("orientation", landscape ? "LANDSCAPE" : "PORTRAIT");
    forms.send(
        "rotate", forms.post("/orientation", body), forms.post("/appium/device/orientation", body));
  }

  @Override
  public void setLocation(double latitude, double longitude) {
    Map<String, Double> place = Map.of("latitude", latitude, "longitude", longitude);
    Map<String, Double> withAltitude =
        Map.of("latitude", latitude, "longitude", longitude, "altitude", 0.0);
    forms.send(
        "set the location",
        forms.post("/location", Map.of("location", withAltitude)),
        forms.mobile(locationCommand, place));
  }

  /** Types on the keyboard, wherever the focus is. */
  void typeKeys(String text, boolean sensitive) {
    Map<String, Object> keys =
        Map.of("value", text.codePoints().mapToObj(Character::toString).toList());
    forms.send(
        "type at the focus",
        () -> wire.send("POST", "/keys", Json.tree(keys), sensitive),
        () -> wire.send("POST", "/actions", Key.actions(text), sensitive));
  }

  /** A device behind UiAutomator2. */
  public static final class Android extends Phone {
    public Android(Wire wire, Forms forms) {
      super(wire, forms, "appId", "setGeolocation");
    }

    @Override
    public void press(Key key) {
      Map<String, Integer> code = Map.of("keycode", key.androidCode());
      forms.send(
          "press a key",
          forms.post("/appium/device/press_keycode", code),
          forms.mobile("pressKey", code));
    }

    /** The keyboard is another window, which the source usually leaves out. */
    @Override
    public boolean keyboardShown(Screen screen) {
      if (super.keyboardShown(screen)) {
        return true;
      }
      if (screen.elements().stream().noneMatch(e -> e.role().takesText() && e.is(State.FOCUSED))) {
        return false;
      }
      try {
        return forms
            .send(
                "ask about the keyboard",
                forms.get("/appium/device/is_keyboard_shown"),
                forms.mobileQuery("isKeyboardShown"))
            .asBoolean(false);
      } catch (Failure failure) {
        if (failure.code() != ErrorCode.UNSUPPORTED) {
          throw failure;
        }
        return false;
      }
    }
  }

  /** A device behind XCUITest. */
  public static final class Ios extends Phone {
    public Ios(Wire wire, Forms forms) {
      super(wire, forms, "bundleId", "setSimulatedLocation");
    }

    @Override
    public void press(Key key) {
      switch (key) {
        case ENTER, SEARCH -> typeKeys("\n", false);
        case TAB -> typeKeys("\t", false);
        case SPACE -> typeKeys(" ", false);
        case BACKSPACE, DELETE -> typeKeys("\b", false);
        case BACK -> wire.post("/back", Json.object());
        case HOME, VOLUME_UP, VOLUME_DOWN ->
            forms.send(
                "press a button", forms.mobile("pressButton", Map.of("name", Spelling.camel(key))));
        default ->
            throw Failure.unsupported(
                "iOS has no %s key.".formatted(Spelling.camel(key)),
                "Use enter, tab, space, backspace, back, home, volumeUp or volumeDown.");
      }
    }
  }
}
