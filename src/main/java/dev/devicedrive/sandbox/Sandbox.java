package dev.devicedrive.sandbox;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.CloudState;
import dev.devicedrive.sandbox.cloud.HostedMcp;
import dev.devicedrive.sandbox.cloud.Portal;
import dev.devicedrive.sandbox.cloud.RestApi;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.cloud.StorageHost;
import dev.devicedrive.sandbox.http.FaultInjector;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.LoopbackServer;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import dev.devicedrive.sandbox.hub.SimulatedHub;
import dev.devicedrive.sandbox.log.Event.Ending;
import dev.devicedrive.sandbox.log.Event.Fault;
import dev.devicedrive.sandbox.log.Event.Moment;
import dev.devicedrive.sandbox.log.EventLog;
import dev.devicedrive.sandbox.testrun.SimulatedRuns;
import dev.devicedrive.sandbox.testrun.SimulatedTestCases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import tools.jackson.databind.node.ObjectNode;

/** A running simulated Kobiton: REST, the hosted MCP endpoint and an Appium hub on one port. */
public final class Sandbox implements AutoCloseable {
  private final SandboxOptions options;
  private final EventLog log = new EventLog();
  private final LoopbackServer server;
  private final CloudState cloud;
  private final SimulatedHub hub;
  private final RestApi rest;
  private final HostedMcp mcp;
  private final SimulatedRuns runs;
  private final StorageHost storage;
  private final Portal portal;
  private final FaultInjector faults;

  private Sandbox(SandboxOptions options, Time time, IntFunction<Shop> builds) {
    this.options = options;
    server = LoopbackServer.bind(options.port());
    cloud = CloudState.create(options, time, log);
    hub = new SimulatedHub(cloud, options.hub(), time, log, builds);
    storage = new StorageHost(cloud, server.baseUrl());

    SimulatedTestCases testCases = new SimulatedTestCases(cloud.sessions());
    runs = new SimulatedRuns(cloud, hub, testCases, time);
    rest = new RestApi(cloud, storage, runs::get);
    mcp = new HostedMcp(cloud, List.of(testCases.tools(), runs.tools()));
    portal = new Portal(cloud, hub);
    faults = new FaultInjector(options.faults(), time, log, this::vanish);
  }

  public static Sandbox start(SandboxOptions options, Time time) {
    Map<Integer, Shop> loaded = new ConcurrentHashMap<>();
    return start(options, time, build -> loaded.computeIfAbsent(build, Shop::load));
  }

  /** {@code builds} gives the shop of each build number, whenever the app starts. */
  public static Sandbox start(SandboxOptions options, Time time, IntFunction<Shop> builds) {
    Sandbox sandbox = new Sandbox(options, time, builds);
    sandbox.server.start(sandbox::answer);
    return sandbox;
  }

  /** The API base, with no final slash. The hub is at {@code /wd/hub} below it. */
  public String baseUrl() {
    return server.baseUrl();
  }

  public String user() {
    return Request.DEFAULT_USER;
  }

  /** A key that works. So does any other but {@code wrong}. */
  public String key() {
    return "simulated-api-key";
  }

  public Duration cooldown() {
    return options.cooldown();
  }

  public EventLog log() {
    return log;
  }

  /** The WebDriver ids of the sessions that hold a device now. */
  public List<String> openSessions() {
    return cloud.sessions().open().stream().map(SimulatedSession::hubId).toList();
  }

  /** Makes the next request whose path ends with {@code pathEnd} meet this fault. */
  public void failNext(Fault fault, Moment moment, String pathEnd) {
    faults.failNext(fault, moment, pathEnd);
  }

  @Override
  public void close() {
    server.close();
  }

  private HttpReply answer(Request request) {
    runs.catchUp();
    cloud.sessions().endIdle();
    return switch (request.segment(0)) {
      case "sandbox" -> logReply(request);
      case "storage" -> storage.answer(request);
      case "devices", "sessions" -> portal.answer(request);
      default -> faults.around(request, () -> api(request));
    };
  }

  private HttpReply api(Request request) {
    if (request.key().equals("wrong")) {
      return new RejectedRequest(401, "Invalid username or API key").asRest();
    }
    try {
      return switch (request.segment(0)) {
        case "v1", "v2" -> rest.answer(request);
        case "mcp" -> mcp.answer(request);
        default -> hub.answer(request);
      };
    } catch (RejectedRequest refusal) {
      return refusal.asRest();
    }
  }

  private HttpReply logReply(Request request) {
    if (!request.route().equals("GET /sandbox/log")) {
      throw request.noRoute();
    }
    ObjectNode json = Json.object().put("dropped", log.dropped());
    json.set("openSessions", Json.tree(openSessions()));
    json.set("events", log.toJson());
    return HttpReply.json(200, json);
  }

  private void vanish(String hubId) {
    cloud.sessions().open().stream()
        .filter(record -> record.hubId().equals(hubId))
        .forEach(record -> cloud.sessions().end(record, Ending.VANISHED));
  }
}
