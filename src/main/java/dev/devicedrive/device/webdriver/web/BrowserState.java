package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.state.DeviceState;
import dev.devicedrive.step.SetNetworkStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The state of Chrome, set through DevTools. It ends with the session, so nothing is put back. */
public final class BrowserState implements DeviceState {
  private static final List<String> CLIPBOARD = List.of("clipboard-read", "clipboard-write");
  private static final Map<String, List<String>> PERMISSIONS =
      Map.of("location", List.of("geolocation"), "clipboard", CLIPBOARD);
  private static final String PERMISSION_STATE =
      "return isSecureContext && origin.startsWith('http') ? navigator.permissions.query({name: arguments[0]}).then(it => it.state, () => 'unknown') : 'insecure'";
  private static final String NETWORK = "/chromium/network_conditions";

  /** DevTools' "Slow 4G". */
  private static final int SLOW_LATENCY_MILLIS = 560;

  private static final int SLOW_BYTES_A_SECOND = 180_000;

  private final Wire wire;

  /** The commands that hold for one tab only, by name. */
  private final Map<String, ObjectNode> ofEachTab = new LinkedHashMap<>();

  BrowserState(Wire wire) {
    this.wire = wire;
  }

  /** Gives a tab that has just been switched to the settings of the others. */
  void applyToTab() {
    ofEachTab.forEach(
        (name, parameters) ->
            wire.query(BrowserControls.DEVTOOLS, BrowserControls.command(name, parameters)));
  }

  /** Has dates and numbers follow the language that the browser was started in, and checks that. */
  public void setLocale(Locale locale) {
    String tag = locale.toLanguageTag();
    if (!ask("return navigator.language").asString("").equalsIgnoreCase(tag)) {
      throw Failure.unsupported(
          "This browser did not take the locale %s.".formatted(tag),
          "Use Chrome, or leave locale out and set the browser's own capability.");
    }
    inEachTab("set a locale", "Emulation.setLocaleOverride", Json.object().put("locale", tag));
  }

  @Override
  public void setPermission(String appId, String name, boolean granted) {
    String state = granted ? "granted" : "denied";
    String common = name.toLowerCase(Locale.ROOT);
    for (String own : PERMISSIONS.getOrDefault(common, List.of(common))) {
      String before = permission(own);
      if (before.equals("unknown") || Set.of("photos", "contacts").contains(own)) {
        throw Failure.unsupported(
            "A browser has no %s permission.".formatted(Json.quote(name)),
            "Use camera, location, microphone, notifications, clipboard or a name of the Permissions API; upload gives a page a photo.");
      }
      if (granted
          && before.equals("insecure")
          && ask("return location.protocol").asString("").equals("http:")) {
        throw insecure("permissions");
      }
      BrowserControls.setPermission(wire, own, state);
      // Before the first page there is none to ask.
      confirm(before.equals("insecure") || permission(own).equals(state), name + " permission");
    }
  }

  @Override
  public void setClipboard(String text, boolean secret) {
    // Windows hands line breaks back in its own form.
    String script =
        "const lines = it => it.replaceAll('\\r', ''); return navigator.clipboard.writeText(arguments[0]).then(() => navigator.clipboard.readText()).then(it => lines(it) === lines(arguments[0]), () => false)";
    confirm(
        withClipboard(
                () ->
                    wire.send(
                        "POST", PageScript.PATH, Wire.script(script, Json.tree(text)), secret))
            .asBoolean(false),
        "clipboard");
  }

  @Override
  public String clipboard() {
    JsonNode text =
        withClipboard(() -> ask("return navigator.clipboard.readText().catch(() => null)"));
    if (!text.isString()) {
      throw Failure.unsupported(
          "The browser keeps its clipboard from this page.",
          "Paste into a field with key ctrl+v, and read that.");
    }
    return text.asString();
  }

  @Override
  public void setAppearance(boolean dark) {
    ObjectNode media = Json.object();
    media
        .putArray("features")
        .addObject()
        .put("name", "prefers-color-scheme")
        .put("value", dark ? "dark" : "light");
    inEachTab("set an appearance", "Emulation.setEmulatedMedia", media);
    confirm(
        ask("return matchMedia('(prefers-color-scheme: dark)').matches").asBoolean(!dark) == dark,
        "appearance");
  }

  /** chromedriver's own route, unlike DevTools' command, holds for new tabs too. */
  @Override
  public void setNetwork(SetNetworkStep.Network network) {
    boolean offline = network == SetNetworkStep.Network.OFFLINE;
    boolean slow = network == SetNetworkStep.Network.SLOW;
    ObjectNode body = Json.object();
    body.putObject("network_conditions")
        .put("offline", offline)
        .put("latency", slow ? SLOW_LATENCY_MILLIS : 0)
        .put("throughput", slow ? SLOW_BYTES_A_SECOND : -1);
    BrowserControls.orUnsupported("change its network", () -> wire.post(NETWORK, body));
    confirm(!offline || !ask("return navigator.onLine").asBoolean(true), "network");
  }

  @Override
  public Optional<String> presentBiometric(boolean match) {
    throw Failure.unsupported(
        "A browser has no fingerprint or face sensor.", "Use an emulator or a simulator.");
  }

  /** Erases what the current site has stored, and loads the page again without it. */
  @Override
  public void clearApp(String appId) {
    String origin = ask("return location.origin").asString("");
    if (!appId.isEmpty() || !origin.startsWith("http")) {
      throw Failure.unsupported(
          "A browser has no apps; clearApp erases the data of the site that is open.",
          "Open the site, and leave text out.");
    }
    BrowserControls.emulate(
        wire,
        "erase a site's data",
        "Storage.clearDataForOrigin",
        Json.object().put("origin", origin).put("storageTypes", "all"));
    wire.post(PageScript.PATH, Wire.script("sessionStorage.clear()"));
    wire.post("/refresh", Json.object());
  }

  /** Covers the page with a blank tab. */
  @Override
  public boolean background(Runnable wait) {
    wire.query(
        PageScript.PATH,
        Wire.script(
            "const key = Symbol.for('device-drive.hidden'); window[key] = false; document.addEventListener('visibilitychange', () => window[key] = true, {once: true})"));
    ObjectNode tab =
        Json.object()
            .put(
                "targetId",
                BrowserControls.emulate(
                        wire,
                        "hide a page",
                        "Target.createTarget",
                        Json.object().put("url", "about:blank"))
                    .path("targetId")
                    .asString(""));
    try {
      wait.run();
    } finally {
      CleanupRetry.uncancelled(
          () ->
              Optional.of(BrowserControls.emulate(wire, "hide a page", "Target.closeTarget", tab)));
    }
    BrowserControls.emulate(wire, "hide a page", "Page.bringToFront", Json.object());
    confirm(
        ask("return window[Symbol.for('device-drive.hidden')] !== false").asBoolean(false),
        "visibility");
    return true;
  }

  /** Lends the page the permissions for as long as the script runs. */
  private JsonNode withClipboard(Supplier<JsonNode> script) {
    Map<String, String> before =
        CLIPBOARD.stream().collect(Collectors.toMap(name -> name, this::permission));
    if (before.containsValue("insecure")) {
      throw insecure("a clipboard");
    }
    before.values().removeIf("granted"::equals);
    try {
      before.keySet().forEach(name -> BrowserControls.setPermission(wire, name, "granted"));
      return script.get();
    } finally {
      CleanupRetry.uncancelled(
          () -> {
            before.forEach((name, state) -> BrowserControls.setPermission(wire, name, state));
            return Optional.empty();
          });
    }
  }

  private String permission(String name) {
    return wire.query(PageScript.PATH, Wire.script(PERMISSION_STATE, Json.tree(name))).asString("");
  }

  private void inEachTab(String goal, String command, ObjectNode parameters) {
    BrowserControls.emulate(wire, goal, command, parameters);
    ofEachTab.put(command, parameters);
  }

  private JsonNode ask(String script) {
    return wire.query(PageScript.PATH, Wire.script(script));
  }

  private static Failure insecure(String what) {
    return Failure.unsupported(
        "A browser gives %s only to a page on https or localhost.".formatted(what),
        "Open such a page first.");
  }

  private static void confirm(boolean shown, String what) {
    if (!shown) {
      throw Failure.unsupported(
          "The browser took the command, but the page's %s did not change.".formatted(what),
          "Use chrome-phone, chrome-tablet or a device.");
    }
  }
}
