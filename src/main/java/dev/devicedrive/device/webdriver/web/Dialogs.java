package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.BrowserScreens;
import java.util.Optional;

/** JavaScript's alert, confirm and prompt, which block the page and are not in its DOM. */
final class Dialogs {
  private final Wire wire;
  private boolean open;
  private String typed = "";

  Dialogs(Wire wire) {
    this.wire = wire;
  }

  /** Whether the last reading was of a dialog that has not been answered since. */
  boolean isOpen() {
    return open;
  }

  /** The open dialog; empty where there is none, as when the server has dismissed it itself. */
  Optional<Screen> read(Rect viewport, String url) {
    try {
      String text = Json.text(wire.get("/alert/text")).orElse("");
      open = true;
      return Optional.of(BrowserScreens.dialog(viewport, url, text, typed));
    } catch (DriverFailure failure) {
      if (failure.code() != ErrorCode.NOT_FOUND) {
        throw failure;
      }
      closed();
      return Optional.empty();
    }
  }

  void closed() {
    open = false;
    typed = "";
  }

  void answer(boolean accept) {
    wire.post(accept ? "/alert/accept" : "/alert/dismiss", Json.object());
    closed();
  }

  void type(String text, boolean sensitive) {
    try {
      wire.send("POST", "/alert/text", Json.object().put("text", text), sensitive);
      typed = sensitive ? Redactor.MASK : text;
    } catch (DriverFailure failure) {
      if (failure.code() != ErrorCode.NOT_INTERACTABLE && !failure.lacksCommand()) {
        throw failure;
      }
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE, "This dialog asks for no text.", "Tap OK or Cancel.");
    }
  }
}
