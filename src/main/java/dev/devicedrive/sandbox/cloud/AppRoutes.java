package dev.devicedrive.sandbox.cloud;

import static dev.devicedrive.sandbox.cloud.HostedMcp.required;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.AppStore.Slot;
import dev.devicedrive.sandbox.cloud.AppStore.Version;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The bodies of the app routes: v1 to read, v2 to upload. */
record AppRoutes(AppStore store, StorageHost storage) {
  JsonNode list() {
    ObjectNode json = Json.object();
    ArrayNode apps = json.putArray("apps");
    store.appIds().forEach(id -> apps.add(app(id)));
    return json;
  }

  JsonNode app(long id) {
    List<Version> versions = store.versionsOf(id);
    Version first = versions.get(0);
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("name", first.name())
            .put("state", store.state(versions.get(versions.size() - 1)))
            .put("privateAccess", false)
            .put("createdAt", first.created().toString())
            .put("simulated", true);
    Platform platform = first.platform();
    if (platform != null) {
      json.put("os", platform.name());
    }
    ArrayNode rows = json.putArray("versions");
    versions.forEach(version -> rows.add(version(version.id())));
    return json;
  }

  JsonNode version(long id) {
    Version version = store.version(id);
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("appId", version.appId())
            .put("name", version.name())
            .put("state", store.state(version))
            .put("createdAt", version.created().toString());
    if (store.state(version).equals("OK")) {
      json.put("version", version.build() + ".0")
          .putObject("nativeProperties")
          .put(version.platform() == Platform.IOS ? "CFBundleIdentifier" : "package", Shop.APP_ID);
    }
    return json;
  }

  JsonNode uploadUrl(JsonNode body) {
    Slot slot =
        store.newSlot(required(body, "file_name"), Json.number(body.path("app_id")).orElse(null));
    return Json.object().put("app_path", slot.appPath()).put("url", storage.uploadUrl(slot));
  }

  /** As on Kobiton, a new app's id is not told until parsing has begun. */
  JsonNode confirm(JsonNode body) {
    Version version = store.confirm(required(body, "app_path"));
    boolean isNew = store.versionsOf(version.appId()).size() == 1;
    ObjectNode json = Json.object().put("version_id", version.id());
    return isNew ? json.putNull("app_id") : json.put("app_id", version.appId());
  }

  JsonNode parsingStatus(Request request) {
    Version version =
        store.version(
            request
                .queryNumber("appVersionId")
                .orElseThrow(() -> new RejectedRequest(400, "appVersionId is required")));
    return Json.object().put("app_id", version.appId()).put("state", store.state(version));
  }
}
