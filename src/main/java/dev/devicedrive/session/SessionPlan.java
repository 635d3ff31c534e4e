package dev.devicedrive.session;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.session.execute.Step;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The session that a caller wants.
 *
 * @param url the page or deep link to open first
 * @param maxIters the iteration at which the session is ended; {@link #UNLIMITED} for a replay
 */
public record SessionPlan(StartRequest request, @Nullable String url, int maxIters) {
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** Reads the arguments of {@code startSession}, which a saved test's start repeats. */
  public static SessionPlan parse(Fields fields, String intent, String clientName, int maxIters) {
    return new SessionPlan(
        new StartRequest(
            fields.text("udid").orElse(null),
            fields.text("platformName").orElse(null),
            fields.text("app").orElse(null),
            fields.flag("reset", false),
            fields.text("browserName").orElse(null),
            fields.object("capabilities").orElseGet(Json::object),
            intent,
            fields.flag("liveView", false),
            fields.flag("keepAlive", false),
            clientName),
        fields.text("url").orElse(null),
        maxIters);
  }

  Optional<Step> opening() {
    return Optional.ofNullable(url)
        .map(text -> Step.parse(Json.object().put("action", "openUrl").put("text", text)));
  }

  /** How to start such a session again, without credentials. */
  ObjectNode toJson(Redactor redactor) {
    ObjectNode json =
        Json.object()
            .put("udid", request.udid())
            .put("platformName", request.platformName())
            .put("app", request.app())
            .put("reset", request.reset())
            .put("browserName", request.browserName())
            .put("url", url)
            .removeNulls();
    if (!request.capabilities().isEmpty()) {
      json.set("capabilities", request.capabilities());
    }
    return CapabilitySecrets.hide(json, redactor);
  }
}
