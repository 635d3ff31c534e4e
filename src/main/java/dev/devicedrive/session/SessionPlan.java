package dev.devicedrive.session;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.step.OpenUrlStep;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The session that a caller wants.
 *
 * @param url the page or deep link to open first
 * @param maxIters the iteration at which the session is ended
 * @param replay whether a saved test drives it, so that no other caller may
 */
public record SessionPlan(
    StartRequest request, @Nullable String url, boolean video, int maxIters, boolean replay) {
  /** From the arguments of {@code startSession}. */
  public static SessionPlan forAgent(
      Fields fields, String intent, String clientName, int maxIters) {
    return new SessionPlan(
        request(fields, intent, clientName),
        fields.text("url").orElse(null),
        fields.flag("video", false),
        maxIters,
        false);
  }

  /** From a saved test's start. A replay has no ceiling, since its steps are known. */
  public static SessionPlan forReplay(Fields start, String intent, String clientName) {
    return new SessionPlan(
        request(start, intent, clientName),
        start.text("url").orElse(null),
        start.flag("video", false),
        Integer.MAX_VALUE,
        true);
  }

  private static StartRequest request(Fields fields, String intent, String clientName) {
    return new StartRequest(
        fields.text("udid").orElse(null),
        fields.text("platformName").orElse(null),
        fields.text("app").orElse(null),
        fields.flag("reset", false),
        fields.text("browserName").orElse(null),
        fields.text("locale").map(StartLocale::parse).orElse(null),
        fields.object("capabilities").orElseGet(Json::object),
        intent,
        fields.flag("liveView", false),
        fields.flag("keepAlive", false),
        clientName);
  }

  Optional<OpenUrlStep> opening() {
    return Optional.ofNullable(url).map(OpenUrlStep::new);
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
            .put(
                "locale",
                Optional.ofNullable(request.locale()).map(Locale::toLanguageTag).orElse(null))
            .put("video", video ? Boolean.TRUE : null)
            .removeNulls();
    if (!request.capabilities().isEmpty()) {
      json.set("capabilities", request.capabilities());
    }
    return CapabilitySecrets.hide(json, redactor);
  }
}
