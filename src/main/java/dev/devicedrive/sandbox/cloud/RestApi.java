package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.app.Display;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.Request;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The table of REST routes, and those about users and devices. */
public final class RestApi {
  private final DevicePool devicePool;
  private final AppRoutes apps;
  private final SessionRoutes sessions;
  private final Function<String, JsonNode> testRuns;

  public RestApi(CloudState cloud, StorageHost storage, Function<String, JsonNode> testRuns) {
    this.testRuns = testRuns;
    devicePool = cloud.devicePool();
    apps = new AppRoutes(cloud.apps(), storage);
    sessions = new SessionRoutes(cloud.sessions(), storage);
  }

  public HttpReply answer(Request request) {
    if (request.route().matches("GET /v2/test-runs/[^/]+")) {
      return HttpReply.json(200, testRuns.apply(request.segment(2)));
    }
    JsonNode body =
        switch (request.route()) {
          case "GET /v1/users/me" -> user(request.user());
          case "GET /v1/devices" -> devices(request);
          case "GET /v1/devices/#/status" -> status(devicePool.device(request.id()));
          case "GET /v1/apps" -> apps.list();
          case "GET /v1/apps/#" -> apps.app(request.id());
          case "GET /v1/app/versions/#" -> apps.version(request.id());
          case "POST /v2/apps/upload-url" -> apps.uploadUrl(request.json());
          case "POST /v2/apps" -> apps.confirm(request.json());
          case "GET /v2/apps/parsing-status" -> apps.parsingStatus(request);
          case "GET /v1/sessions" -> sessions.list(request);
          case "GET /v1/sessions/#" -> sessions.get(request.id());
          case "PUT /v1/sessions/#" -> sessions.update(request.id(), request.json());
          case "GET /v1/sessions/#/commands" -> sessions.commands(request);
          case "DELETE /v1/sessions/#/terminate" -> sessions.terminate(request.id());
          default -> throw request.noRoute();
        };
    return HttpReply.json(200, body);
  }

  /** Whether a row passes a query parameter, which all do where it is absent. */
  static boolean passes(Request request, String name, Predicate<String> test) {
    return request.query(name).map(test::test).orElse(true);
  }

  private static JsonNode user(String name) {
    return Json.object()
        .put("id", 1)
        .put("username", name)
        .put("email", name.contains("@") ? name : name + "@example.com")
        .put("disabled", false);
  }

  private JsonNode devices(Request request) {
    ObjectNode json = Json.object();
    ArrayNode rows = json.putArray("privateDevices");
    for (SimulatedDevice device : devicePool.devices()) {
      if (passes(request, "isOnline", String.valueOf(device.online())::equals)
          && passes(request, "isBooked", String.valueOf(devicePool.isBooked(device))::equals)
          && passes(request, "platformName", device.platformName()::equalsIgnoreCase)
          && passes(request, "platformVersion", device::hasVersion)
          && passes(request, "deviceName", name -> device.hasName("*" + name + "*"))) {
        rows.add(row(device));
      }
    }
    json.putArray("favoriteDevices");
    json.putArray("cloudDevices");
    return json;
  }

  private ObjectNode row(SimulatedDevice device) {
    Display display = new Display(device.platform(), false);
    ObjectNode json =
        status(device)
            .put("id", device.id())
            .put("udid", device.udid())
            .put("deviceName", device.name())
            .put("modelName", "Simulated " + device.name())
            .put("platformName", device.platformName())
            .put("platformVersion", device.version())
            .put("isCloud", false)
            .put("isFavorite", false);
    json.putObject("resolution")
        .put("width", display.pixelWidth())
        .put("height", display.pixelHeight());
    json.putObject("support").put("appiumDisabled", false);
    return json;
  }

  private ObjectNode status(SimulatedDevice device) {
    return Json.object()
        .put("isOnline", device.online())
        .put("isBooked", devicePool.isBooked(device))
        .put("simulated", true);
  }
}
