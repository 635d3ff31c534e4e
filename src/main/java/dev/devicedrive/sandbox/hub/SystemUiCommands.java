package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The drivers' commands for alerts, the keyboard and going back. Like the real ones, they choose by
 * position or press a key, whatever that does to the app.
 */
record SystemUiCommands(SimulatedPhone phone, ElementCommands elements) {
  private static final int INPUT_METHOD_WINDOW = 2;

  /** XCUITest taps the bar's Back button, else its first, and succeeds with none. */
  void back() {
    if (!isIos()) {
      phone.back();
      return;
    }
    phone.screenState().page().stream()
        .filter(widget -> widget.kind() == Kind.BAR)
        .flatMap(PlacedControl::all)
        .filter(PlacedControl::isTouchable)
        .findFirst()
        .ifPresent(button -> elements.tap(button.box()));
  }

  boolean isKeyboardShown() {
    return phone.screenState().keyboard() != null;
  }

  /** Says whether there was a keyboard to hide. */
  boolean hideKeyboard() {
    PlacedControl keyboard = phone.screenState().keyboard();
    if (keyboard == null) {
      return false;
    }
    if (!isIos()) {
      phone.escape();
      return true;
    }
    PlacedControl done =
        keyboard
            .all()
            .filter(key -> key.label().equals("done"))
            .findFirst()
            .orElseThrow(
                () ->
                    Code.INVALID_ELEMENT_STATE.because(
                        "Did not know how to dismiss the keyboard."));
    elements.tap(done.box());
    return true;
  }

  /** Android's windows: the app's, and the keyboard's while it shows. */
  List<JsonNode> windows(Arguments filters) {
    ScreenState screenState = phone.screenState();
    List<JsonNode> windows = new ArrayList<>();
    windows.add(window(1, screenState.foreground(), screenState.display().box()));
    if (screenState.keyboard() != null) {
      windows.add(
          window(
              INPUT_METHOD_WINDOW, "com.android.inputmethod.latin", screenState.keyboard().box()));
    }
    windows.removeIf(
        window ->
            filters.number("type", window.path("type").asInt()) != window.path("type").asInt());
    return windows;
  }

  /** UiAutomator2 knows a dialog only by the system's own ids. */
  PlacedControl alert() {
    return phone
        .screenState()
        .dialog()
        .filter(dialog -> isIos() || phone.screenState().has(Shop.Quirk.SYSTEM))
        .orElseThrow(
            () ->
                Code.NO_SUCH_ALERT.because(
                    "An attempt was made to operate on a modal dialog when one was not open"));
  }

  List<PlacedControl> alertButtons() {
    return alert().all().filter(widget -> widget.kind() == Kind.BUTTON).toList();
  }

  /** With no label, Android accepts with the first button and iOS with the last. */
  void answer(boolean accept, Arguments arguments) {
    List<PlacedControl> buttons = alertButtons();
    String label =
        arguments
            .optional("buttonLabel")
            .orElse(buttons.get(accept == isIos() ? buttons.size() - 1 : 0).label());
    PlacedControl button =
        buttons.stream()
            .filter(widget -> widget.label().equals(label))
            .findFirst()
            .orElseThrow(() -> Code.INVALID_ELEMENT_STATE.because("The alert has no such button"));
    elements.tap(button.box());
  }

  private JsonNode window(int type, String owner, Box points) {
    Box box = points.scaled(phone.screenState().display().driverScale());
    ObjectNode json = Json.object().put("type", type).put("packageName", owner);
    json.putObject("rect")
        .put("left", box.x())
        .put("top", box.y())
        .put("right", box.right())
        .put("bottom", box.bottom());
    return json;
  }

  private boolean isIos() {
    return phone.screenState().display().isIos();
  }
}
