package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions.HubOptions;
import dev.devicedrive.sandbox.app.InstalledShop;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.CloudState;
import dev.devicedrive.sandbox.cloud.Portal;
import dev.devicedrive.sandbox.cloud.SimulatedDevice;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.EventLog;
import dev.devicedrive.sandbox.render.ScreenshotCache;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens and ends sessions, hands each its commands, and formats replies in the chosen dialect. */
public final class SimulatedHub implements Portal.Screens {
  /** Drawing is costly, and equal screens look the same in every sandbox of a process. */
  private static final ScreenshotCache SCREENSHOTS = new ScreenshotCache();

  private final CloudState cloud;
  private final HubOptions options;
  private final Time time;
  private final EventLog log;
  private final IntFunction<Shop> builds;
  private final Map<String, InstalledShop> installations = new ConcurrentHashMap<>();
  private final Map<String, HubSession> sessions = new ConcurrentHashMap<>();

  public SimulatedHub(
      CloudState cloud, HubOptions options, Time time, EventLog log, IntFunction<Shop> builds) {
    this.builds = builds;
    this.cloud = cloud;
    this.options = options;
    this.time = time;
    this.log = log;
  }

  public HttpReply answer(Request request) {
    Duration latency =
        options
            .latency()
            .plus(request.route().endsWith("/source") ? options.sourceLatency() : Duration.ZERO);
    if (!latency.isZero()) {
      time.sleep(latency);
    }
    try {
      if (request.segment(0).equals("session") && request.segments().size() > 1) {
        return success(request.segment(1), inSession(request));
      }
      return switch (request.route()) {
        case "GET /status" -> success(null, Map.of("ready", true, "simulated", true));
        case "POST /session" ->
            created(
                create(RequestedCapabilities.of(request.json()), request.user(), time).record());
        default -> throw DriverError.unknownCommand(request.route());
      };
    } catch (DriverError error) {
      return failure(error);
    } catch (RejectedRequest refusal) {
      return failure(Arguments.invalid(refusal.reason()));
    }
  }

  @Override
  public Optional<String> screenshot(SimulatedDevice device) {
    return sessionOn(device).map(HubSession::screenshot);
  }

  @Override
  public void touch(SimulatedDevice device, double x, double y) {
    sessionOn(device).ifPresent(session -> session.touch(x, y));
  }

  private Optional<HubSession> sessionOn(SimulatedDevice device) {
    return sessions.values().stream()
        .filter(session -> session.record().isOpen() && session.record().device().equals(device))
        .findFirst();
  }

  /** Opens a session whose phone goes by {@code clock}. */
  HubSession create(RequestedCapabilities wanted, String user, Time clock) {
    try {
      List<SimulatedDevice> candidates = wanted.candidates(cloud.devicePool().devices());
      Platform platform = candidates.get(0).platform();
      int build = cloud.apps().buildFor(wanted.get("app").orElse(""), platform);
      SimulatedSession.StartRequest startRequest =
          new SimulatedSession.StartRequest(
              user,
              wanted.get("sessionName").orElse("Automation session"),
              wanted.desired(),
              build,
              wanted.idleLimit(options.maxCommandTimeout()));
      SimulatedSession record = cloud.sessions().start(candidates, startRequest);
      sessions.values().removeIf(session -> !session.record().isOpen());
      InstalledShop installed = prepare(record, wanted);
      ToIntFunction<String> buildOf = app -> cloud.apps().buildFor(app, platform);
      HubSession session =
          new HubSession(record, installed, buildOf, options, SCREENSHOTS, clock, log);
      sessions.put(record.hubId(), session);
      return session;
    } catch (RejectedRequest refusal) {
      log.add(new Event.SessionRefused(refusal.reason()));
      throw Code.SESSION_NOT_CREATED.because(refusal.reason());
    }
  }

  /** Erases and installs as the start asks. */
  private InstalledShop prepare(SimulatedSession record, RequestedCapabilities wanted) {
    InstalledShop installed =
        installations.computeIfAbsent(record.device().udid(), udid -> new InstalledShop(builds));
    if (!wanted.noReset() && installed.hasData()) {
      log.add(new Event.Action(record.hubId(), "erase", "", "", "", Shop.APP_ID));
      installed.erase();
    }
    if (!wanted.keepsInstalledBuild()) {
      installed.install(record.startRequest().build());
    }
    return installed;
  }

  private @Nullable Object inSession(Request request) {
    HubSession session = sessions.get(request.segment(1));
    if (session == null || !session.record().isOpen()) {
      throw Code.INVALID_SESSION_ID.because("A session is either terminated or not started");
    }
    List<String> path = request.segments().subList(2, request.segments().size());
    if (path.isEmpty() && request.method().equals("DELETE")) {
      cloud.sessions().end(session.record(), Event.Ending.DELETED);
      sessions.remove(request.segment(1));
      return null;
    }
    JsonNode body = request.json();
    Object value = session.run(request.method(), path, body);
    session
        .record()
        .recording()
        .note(time.now(), request.method(), String.join("/", path), body, value);
    return value;
  }

  private HttpReply created(SimulatedSession record) {
    JsonNode granted = RequestedCapabilities.granted(record);
    return success(
        record.hubId(),
        options.jsonwp()
            ? granted
            : Json.object().put("sessionId", record.hubId()).set("capabilities", granted));
  }

  private HttpReply success(@Nullable String sessionId, @Nullable Object value) {
    ObjectNode json = Json.object();
    if (options.jsonwp()) {
      json.put("status", 0).put("sessionId", sessionId);
    }
    return HttpReply.json(200, json.putPOJO("value", value));
  }

  private HttpReply failure(DriverError error) {
    ObjectNode json = Json.object();
    ObjectNode value = json.putObject("value").put("message", error.reason);
    if (options.jsonwp()) {
      json.put("status", error.code.number);
    } else {
      value.put("error", error.code.w3c()).put("stacktrace", "");
    }
    return HttpReply.json(error.code.status, json);
  }
}
