package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.Phone;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.Widget;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.List;
import java.util.Locale;

/** Commands on the whole phone, which endpoints and {@code mobile:} commands share. */
final class DeviceCommands {
  record Location(double latitude, double longitude, double altitude) {}

  private final Phone phone;
  private final ElementCommands elements;
  private Location location = new Location(0, 0, 0);

  DeviceCommands(Phone phone, ElementCommands elements) {
    this.phone = phone;
    this.elements = elements;
  }

  String orientation() {
    return phone.frame().display().landscape() ? "LANDSCAPE" : "PORTRAIT";
  }

  void rotate(String orientation) {
    switch (orientation.toUpperCase(Locale.ROOT)) {
      case "LANDSCAPE" -> phone.rotate(true);
      case "PORTRAIT" -> phone.rotate(false);
      default -> throw Arguments.invalid("The orientation must be LANDSCAPE or PORTRAIT");
    }
  }

  Location location() {
    return location;
  }

  void locate(Arguments place) {
    Location wanted =
        new Location(
            place.number("latitude"), place.number("longitude"), place.number("altitude", 0));
    if (Math.abs(wanted.latitude()) > 90 || Math.abs(wanted.longitude()) > 180) {
      throw Arguments.invalid("The latitude or the longitude is out of range");
    }
    phone.note("setLocation", wanted.latitude() + "," + wanted.longitude());
    location = wanted;
  }

  boolean isKeyboardShown() {
    return phone.frame().keyboard() != null;
  }

  /** Says whether there was a keyboard to hide. */
  boolean hideKeyboard() {
    boolean shown = isKeyboardShown();
    if (shown) {
      phone.hideKeyboard();
    }
    return shown;
  }

  void open(String url) {
    if (!phone.open(url)) {
      throw Code.UNKNOWN_ERROR.because(
          "No app on the device can open that URL. The shop takes trailshop://products, trailshop://cart and trailshop://settings");
    }
  }

  Widget dialog() {
    return phone
        .frame()
        .dialog()
        .orElseThrow(
            () ->
                Code.NO_SUCH_ALERT.because(
                    "An attempt was made to operate on a modal dialog when one was not open"));
  }

  /** A dialog's first button accepts and its last dismisses. */
  void answerDialog(boolean accept) {
    List<Widget> buttons = dialog().all().filter(Widget::isTouchable).toList();
    elements.tap(buttons.get(accept ? 0 : buttons.size() - 1).box());
  }

  void activate(String appId) {
    if (!appId.equals(Shop.APP_ID)) {
      throw Code.UNKNOWN_ERROR.because(
          "Cannot activate '%s'. The only app that a simulated device can run is %s"
              .formatted(appId, Shop.APP_ID));
    }
    phone.launch();
  }

  boolean terminate(String appId) {
    return appId.equals(Shop.APP_ID) && phone.terminate();
  }

  /** Appium's numbers: not installed, not running, in the background, in front. */
  int appState(String appId) {
    if (!appId.equals(Shop.APP_ID)) {
      return 0;
    }
    if (!phone.isRunning()) {
      return 1;
    }
    return phone.frame().home() ? 3 : 4;
  }
}
