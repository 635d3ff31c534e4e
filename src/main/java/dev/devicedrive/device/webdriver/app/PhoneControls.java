package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.SoftKeyboard;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What Android and iOS devices do alike; each subclass holds what its driver does differently. */
public abstract sealed class PhoneControls implements DeviceControls
    permits AndroidControls, IosControls {
  final Wire wire;
  final CommandFallback forms;
  private final String appIdName;

  PhoneControls(Wire wire, CommandFallback forms, String appIdName) {
    this.wire = wire;
    this.forms = forms;
    this.appIdName = appIdName;
  }

  @Override
  public Optional<SoftKeyboard> keyboard(Screen screen, boolean always) {
    return screen
        .showing(Role.KEYBOARD)
        .findFirst()
        .map(keys -> new SoftKeyboard(keys.bounds(), true));
  }

  /** Opens a link in whichever app takes it, the session's own first. */
  abstract void openUrl(String url);

  /**
   * Opens a link in an app from a web context, where {@code /url} would navigate the page instead.
   */
  public void deepLink(String url) {
    forms.send("open another app's link", forms.mobile("deepLink", Map.of("url", url)));
  }

  /** Called with each new reading of the app's screen. */
  void saw(Screen screen) {}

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

  /** Appium's states are 0 for not installed, 1 for not running, and 2 to 4 for running. */
  @Override
  public Optional<Boolean> isRunning(String appId) {
    Map<String, String> app = Map.of(appIdName, appId);
    try {
      JsonNode state =
          forms.send(
              "ask whether an app runs",
              forms.mobileQuery("queryAppState", app),
              () -> wire.query("/appium/device/app_state", Json.tree(app)));
      return Json.number(state).filter(number -> number > 0).map(number -> number > 1);
    } catch (Failure unanswered) {
      // A session that is gone shows at the next command.
      return Optional.empty();
    }
  }

  @Override
  public void rotate(boolean landscape) {
    Map<String, String> body = Map.of("orientation", landscape ? "LANDSCAPE" : "PORTRAIT");
    forms.send(
        "rotate", forms.post("/orientation", body), forms.post("/appium/device/orientation", body));
  }

  CommandFallback.Form locationRoute(double latitude, double longitude) {
    return forms.post(
        "/location",
        Map.of("location", Map.of("latitude", latitude, "longitude", longitude, "altitude", 0.0)));
  }

  CommandFallback.Form locationCommand(String name, double latitude, double longitude) {
    return forms.mobile(name, Map.of("latitude", latitude, "longitude", longitude));
  }

  /** Types on the keyboard, wherever the focus is. */
  void typeKeys(String text, boolean sensitive) {
    Map<String, Object> keys =
        Map.of("value", text.codePoints().mapToObj(Character::toString).toList());
    forms.send(
        "type at the focus",
        () -> wire.send("POST", "/keys", Json.tree(keys), sensitive),
        () -> wire.send("POST", "/actions", Wire.keyActions(text), sensitive));
  }
}
