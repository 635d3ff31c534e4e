package dev.devicedrive.drivers;

import dev.devicedrive.sandbox.app.Shop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A session on a {@link DriverBed} that does not go through the product. */
record AppiumSession(Endpoint http, boolean ios) implements AutoCloseable {
  static final String ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

  /** The capabilities come without their {@code appium:} prefix. */
  static AppiumSession start(DriverBed bed, Map<String, ?> capabilities) {
    boolean ios = bed.platformName().equals("iOS");
    Map<String, Object> all = new HashMap<>();
    all.put("platformName", bed.platformName());
    all.put("appium:automationName", ios ? "XCUITest" : "UiAutomator2");
    all.put("appium:udid", bed.udid());
    capabilities.forEach(
        (name, value) -> all.put(name.equals("browserName") ? name : "appium:" + name, value));
    JsonNode created =
        bed.appium().post("/session", Map.of("capabilities", Map.of("alwaysMatch", all)));
    return new AppiumSession(
        bed.appium().below("/session/" + created.path("sessionId").asString()), ios);
  }

  JsonNode mobile(String command, Map<String, ?> arguments) {
    return http.post(
        "/execute/sync", Map.of("script", "mobile: " + command, "args", List.of(arguments)));
  }

  JsonNode script(String script) {
    return http.post("/execute/sync", Map.of("script", script, "args", List.of()));
  }

  String source() {
    return http.get("/source").asString();
  }

  void open(String url) {
    http.post("/url", Map.of("url", url));
  }

  /** The reference to the element with this id in the shop. */
  JsonNode find(String id) {
    return http.post("/element", Map.of("using", "id", "value", qualified(id)));
  }

  void tap(String id) {
    http.post(path(id) + "/click", Map.of());
  }

  void type(String id, String text) {
    tap(id);
    http.post(path(id) + "/clear", Map.of());
    http.post(path(id) + "/value", Map.of("text", text));
  }

  /** Touches a point that is measured from {@code "viewport"} or from an element's middle. */
  void touch(Object origin, int x, int y) {
    List<Map<String, ?>> steps =
        List.of(
            Map.of("type", "pointerMove", "duration", 0, "origin", origin, "x", x, "y", y),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerUp", "button", 0));
    Map<String, ?> finger =
        Map.of(
            "type",
            "pointer",
            "id",
            "finger",
            "parameters",
            Map.of("pointerType", "touch"),
            "actions",
            steps);
    http.post("/actions", Map.of("actions", List.of(finger)));
  }

  @Override
  public void close() {
    http.delete("");
  }

  private String path(String id) {
    return "/element/" + find(id).path(ELEMENT_KEY).asString();
  }

  private String qualified(String id) {
    return ios ? id : Shop.APP_ID + ":id/" + id;
  }
}
