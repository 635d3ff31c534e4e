package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.AppLifecycle;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.Locale;
import java.util.function.ToIntFunction;

/** Commands on the whole phone, which endpoints and {@code mobile:} commands share. */
final class PhoneCommands {
  record Location(double latitude, double longitude, double altitude) {}

  private final SimulatedPhone phone;
  private final ToIntFunction<String> buildOf;
  private boolean lostInstrumentation;
  private Location location = new Location(0, 0, 0);

  /** {@code buildOf} gives the build that a store reference or a URL stands for. */
  PhoneCommands(SimulatedPhone phone, ToIntFunction<String> buildOf) {
    this.phone = phone;
    this.buildOf = buildOf;
  }

  String orientation() {
    return phone.screenState().display().landscape() ? "LANDSCAPE" : "PORTRAIT";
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

  /** {@code onlyShop} limits the link to the session's app, as Android's {@code /url} does. */
  void open(String url, boolean onlyShop) {
    if ((onlyShop && !AppLifecycle.isShopLink(url)) || !phone.open(url)) {
      throw Code.UNKNOWN_ERROR.because(
          "Activity not started, unable to resolve Intent. The phone opens tel: links, and"
              + " trailshop:// with products, cart, settings or notes");
    }
  }

  void install(String app) {
    try {
      phone.install(buildOf.applyAsInt(app));
    } catch (RejectedRequest refusal) {
      throw Code.UNKNOWN_ERROR.because("Cannot install the app. " + refusal.reason());
    }
  }

  boolean erase(String appId) {
    if (appId.equals(Shop.APP_ID)) {
      phone.erase();
    }
    return appId.equals(Shop.APP_ID);
  }

  /** Whether the driver's own server on the phone has been stopped, which nothing undoes. */
  boolean lostInstrumentation() {
    return lostInstrumentation;
  }

  void activate(String appId) {
    if (appId.equals(SettingCommands.AGENT)) {
      phone.home();
      return;
    }
    if (!appId.equals(Shop.APP_ID)) {
      throw Code.UNKNOWN_ERROR.because(
          "Cannot activate '%s'. The only app that a simulated device can run is %s"
              .formatted(appId, Shop.APP_ID));
    }
    phone.launch();
  }

  boolean terminate(String appId) {
    lostInstrumentation |= appId.equals("io.appium.uiautomator2.server");
    return appId.equals(Shop.APP_ID) && phone.terminate();
  }

  /** Appium's numbers: not installed, not running, in the background, in front. */
  int appState(String appId) {
    if (!appId.equals(Shop.APP_ID)) {
      return 0;
    }
    if (!phone.apps().isRunning()) {
      return 1;
    }
    return phone.screenState().front() == AppLifecycle.Front.SHOP ? 4 : 3;
  }
}
