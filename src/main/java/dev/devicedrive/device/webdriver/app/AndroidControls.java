package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.SoftKeyboard;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.step.Chord;
import dev.devicedrive.step.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A device behind UiAutomator2. */
public final class AndroidControls extends PhoneControls {
  private static final int INPUT_METHOD_WINDOW = 2;

  /** The driver puts a link on the device shell's command line, and escapes only {@code &}. */
  public static final Pattern SHELL_SYNTAX = Pattern.compile("[\\x00-\\x20\"'$();<>\\\\^`{|}]");

  private static final Pattern APP_ID = Pattern.compile("\\w[\\w./:-]*");

  private final boolean recorded;

  /** The focused field may since have scrolled out of the source, with its keyboard still up. */
  private boolean mayHaveKeyboard;

  private boolean listsWindows = true;

  /** {@code recorded} says that the server turns the older routes into steps of a test case. */
  public AndroidControls(Wire wire, CommandFallback forms, boolean recorded) {
    super(wire, forms, "appId");
    this.recorded = recorded;
  }

  @Override
  public void press(Key key) {
    pressCode(key.androidCode());
  }

  @Override
  public void press(Chord chord) {
    int keycode =
        chord
            .androidCode()
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "Android's keyboard has no %s key. Nothing was sent."
                            .formatted(Json.quote(chord.name())),
                        "Use a letter, a digit or a named key, or enter text with type."));
    sendKey(Map.of("keycode", keycode, "metastate", chord.androidState()));
  }

  @Override
  public void launchApp(String appId) {
    super.launchApp(checked(appId));
  }

  @Override
  public void terminateApp(String appId) {
    super.terminateApp(checked(appId));
  }

  /** Some versions of the driver put the id on the device shell's command line as it is. */
  private static String checked(String appId) {
    if (!APP_ID.matcher(appId).matches()) {
      throw Failure.badInput(
          "The text is not an app's id. Nothing was sent.",
          "Write it as com.example.shop; the resource automobile:apps lists them.");
    }
    return appId;
  }

  void pressCode(int keycode) {
    sendKey(Map.of("keycode", keycode));
  }

  private void sendKey(Map<String, Integer> code) {
    forms.send(
        "press a key",
        forms.post("/appium/device/press_keycode", code),
        forms.mobile("pressKey", code));
  }

  /** Appium has deprecated {@code /location}, and in a web view passes it on to chromedriver. */
  @Override
  public void setLocation(double latitude, double longitude) {
    CommandFallback.Form route = locationRoute(latitude, longitude);
    CommandFallback.Form command = locationCommand("setGeolocation", latitude, longitude);
    forms.send("set the location", recorded ? route : command, recorded ? command : route);
  }

  /** {@code /url} offers the link only to the session's app, and {@code deepLink} to all. */
  @Override
  void openUrl(String url) {
    try {
      forms.send("open a URL", forms.post("/url", Map.of("url", withoutShellSyntax(url))));
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.NOT_FOUND && failure.code() != ErrorCode.UNSUPPORTED) {
        throw failure;
      }
      deepLink(url);
    }
  }

  @Override
  public void deepLink(String url) {
    try {
      super.deepLink(withoutShellSyntax(url));
    } catch (DriverFailure failure) {
      throw failure.code() == ErrorCode.NOT_FOUND
          ? new Failure(
              ErrorCode.NOT_FOUND,
              "No app on the device opens that link.",
              "Check its scheme and host, and that its app is installed.")
          : failure;
    }
  }

  /** The package of the app in front; empty where the server does not say. */
  public Optional<String> appInFront() {
    return Json.text(
        ask(
            "name the app in front",
            forms.get("/appium/device/current_package"),
            forms.mobileQuery("getCurrentPackage", Map.of())));
  }

  @Override
  void saw(Screen screen) {
    mayHaveKeyboard |=
        screen.elements().stream().anyMatch(e -> e.role().takesText() && e.is(State.FOCUSED));
  }

  @Override
  public Optional<SoftKeyboard> keyboard(Screen screen, boolean always) {
    Optional<SoftKeyboard> listed = super.keyboard(screen, always);
    saw(screen);
    if (listed.isPresent() || !(always || mayHaveKeyboard)) {
      return listed;
    }
    mayHaveKeyboard =
        ask(
                "ask about the keyboard",
                forms.get("/appium/device/is_keyboard_shown"),
                forms.mobileQuery("isKeyboardShown", Map.of()))
            .asBoolean(false);
    return mayHaveKeyboard ? measure(screen.viewport()) : Optional.empty();
  }

  /** With a hardware keyboard Android says "shown", and has no window for it. */
  private Optional<SoftKeyboard> measure(Rect view) {
    List<JsonNode> windows = listsWindows ? windows() : List.of();
    if (windows.isEmpty()) {
      return Optional.of(SoftKeyboard.estimated(view));
    }
    return windows.stream()
        .filter(window -> window.path("type").asInt() == INPUT_METHOD_WINDOW)
        .map(window -> bounds(window.path("rect")))
        .filter(area -> !area.isEmpty())
        .findFirst()
        .map(area -> new SoftKeyboard(area, true));
  }

  /** Older drivers lack the command, or give no window's type. */
  private List<JsonNode> windows() {
    try {
      JsonNode all = forms.mobileQuery("listWindows", Map.of("skipScreenshots", true)).get();
      List<JsonNode> typed =
          all.valueStream().filter(window -> window.path("type").isNumber()).toList();
      listsWindows = !typed.isEmpty();
      return typed;
    } catch (DriverFailure failure) {
      listsWindows = false;
      return List.of();
    }
  }

  /** The answer, which is missing where the server has no such command. */
  private JsonNode ask(String purpose, CommandFallback.Form... ways) {
    try {
      return forms.send(purpose, ways);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.UNSUPPORTED) {
        throw failure;
      }
      return MissingNode.getInstance();
    }
  }

  private static Rect bounds(JsonNode rect) {
    int left = rect.path("left").asInt(0);
    int top = rect.path("top").asInt(0);
    return new Rect(
        left, top, rect.path("right").asInt(0) - left, rect.path("bottom").asInt(0) - top);
  }

  private static String withoutShellSyntax(String url) {
    return SHELL_SYNTAX
        .matcher(url)
        .replaceAll(it -> "%%%02X".formatted((int) it.group().charAt(0)));
  }
}
