package dev.devicedrive.sandbox.testrun;

import static dev.devicedrive.sandbox.cloud.HostedMcp.number;
import static dev.devicedrive.sandbox.cloud.HostedMcp.required;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.HostedMcp;
import dev.devicedrive.sandbox.cloud.Recording;
import dev.devicedrive.sandbox.cloud.SessionRegistry;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.http.RejectedRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The test cases that sessions have become, and the hosted tools about them. */
public final class SimulatedTestCases {
  private static final Pattern VERSION = Pattern.compile("kobiton-store:v(\\d{1,18})");

  record SavedCase(String id, String name, SimulatedSession source, List<Recording.Step> steps) {}

  private final SessionRegistry sessions;
  private final Map<String, SavedCase> cases = new LinkedHashMap<>();

  public SimulatedTestCases(SessionRegistry sessions) {
    this.sessions = sessions;
  }

  public Map<String, HostedMcp.Handler> tools() {
    return Map.of(
        "saveTestCase", (arguments, user) -> save(sessions.byId(number(arguments, "sessionId"))),
        "updateTestCase", (arguments, user) -> update(arguments),
        "listTestCases", (arguments, user) -> list(arguments),
        "getTestCase", (arguments, user) -> details(get(arguments)));
  }

  /** The case that {@code testCaseId} and {@code version} name. Each has one version. */
  synchronized SavedCase get(JsonNode selection) {
    SavedCase found = cases.get(required(selection, "testCaseId"));
    if (found == null || Json.number(selection.path("version")).orElse(1L) != 1) {
      throw new RejectedRequest(404, "Test case not found");
    }
    return found;
  }

  private synchronized ObjectNode save(SimulatedSession source) {
    String state = sessions.shownState(source);
    if (!state.equals("COMPLETE")) {
      throw new RejectedRequest(
          400, "Only a COMPLETE session can become a test case; this one is " + state);
    }
    if (source.startRequest().desired().path("kobiton:runtime").asString("").equals("appium")) {
      throw new RejectedRequest(400, "A Basic Appium session cannot become a test case");
    }
    SavedCase saved =
        new SavedCase(
            UUID.randomUUID().toString(), source.name(), source, source.recording().steps());
    cases.put(saved.id(), saved);
    return summary(saved);
  }

  private synchronized ObjectNode update(JsonNode arguments) {
    SavedCase saved = get(arguments);
    if (arguments.path("modifications").isEmpty()) {
      throw new RejectedRequest(400, "modifications is required");
    }
    for (JsonNode change : arguments.path("modifications")) {
      if (!required(change, "action").equals("update_info")) {
        throw new RejectedRequest(400, "The sandbox knows only the action update_info");
      }
      Json.text(change.path("name"))
          .ifPresent(
              name ->
                  cases.put(
                      saved.id(), new SavedCase(saved.id(), name, saved.source(), saved.steps())));
    }
    return summary(get(arguments));
  }

  private synchronized ObjectNode list(JsonNode arguments) {
    String platform = arguments.path("platformName").asString("");
    return HostedMcp.page(
        "test_cases",
        arguments,
        cases.values().stream()
            .filter(saved -> platform.isEmpty() || platformOf(saved).equals(platform))
            .map(SimulatedTestCases::summary)
            .toList());
  }

  private static ObjectNode summary(SavedCase saved) {
    return Json.object()
        .put("id", saved.id())
        .put("name", saved.name())
        .put("version", 1)
        .put("platform_name", platformOf(saved));
  }

  private static String platformOf(SavedCase saved) {
    return saved.source().device().platformName().toUpperCase(Locale.ROOT);
  }

  /** A step shows its command and its locator, and never what it types. */
  private static ObjectNode details(SavedCase saved) {
    SimulatedSession.StartRequest start = saved.source().startRequest();
    Matcher version = VERSION.matcher(start.desired().path("appium:app").asString(""));
    ObjectNode json =
        summary(saved)
            .put("app_package", Shop.APP_ID)
            .put(
                "app_version_id",
                version.matches() ? Long.parseLong(version.group(1)) : start.build());
    ArrayNode steps = json.putArray("test_steps");
    for (Recording.Step step : saved.steps()) {
      if (!step.isSetting()) {
        ObjectNode row =
            steps
                .addObject()
                .put("step", steps.size())
                .put("action", step.command().path().replaceFirst(".*/", ""));
        step.command().elements().values().stream()
            .flatMap(find -> Json.text(Json.MAPPER.readTree(find.body()).path("value")).stream())
            .findFirst()
            .ifPresent(locator -> row.put("element", locator));
      }
    }
    return json;
  }
}
