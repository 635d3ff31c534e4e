package dev.devicedrive.server.mcp;

import static dev.devicedrive.testing.Fixtures.redacted;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.server.intent.IntentPolicy;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import tools.jackson.databind.node.ObjectNode;

/** The real server with tools that a test steers: a call can be held at a gate until it opens. */
final class ToyServer {
  static final String SECRET = "marker-secret-4711";

  private final Map<String, CompletableFuture<Void>> gates = new ConcurrentHashMap<>();
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final Set<String> sessions = ConcurrentHashMap.newKeySet();
  private final AtomicInteger started = new AtomicInteger();
  private final AtomicReference<String> notice = new AtomicReference<>();
  private final ReadWriteLock held = new ReentrantReadWriteLock();
  private final Subscriptions subscriptions = new Subscriptions();

  public static void main(String[] arguments) {
    OutputStream out = StdioServer.claimStdout();
    ToyServer toy = new ToyServer();
    StdioServer server = new StdioServer(toy.parts());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> toy.stop(server)));
    server.serve(System.in, out, () -> {});
  }

  /** Keeps the process alive until each held call has noticed, as ending real sessions would. */
  private void stop(StdioServer server) {
    var unused = server.stop();
    held.writeLock().lock();
  }

  ServerParts parts() {
    Redactor redactor = new Redactor();
    redactor.add(SECRET);
    List<Resource> listed =
        List.of(
            Resource.json("automobile:devices/booted", "booted", "Devices."),
            Resource.json("automobile:apps{?deviceId}", "apps", "Apps."));
    return new ServerParts(
        "9.9",
        tools(),
        new Resources(listed, ToyServer::read, subscriptions),
        id -> Optional.of(id).filter(sessions::contains),
        redactor,
        IntentPolicy.of(Settings.ofProcess()),
        () -> Optional.ofNullable(notice.getAndSet(null)));
  }

  private List<Tool> tools() {
    return List.of(
        Tool.named("echo", "Repeats.")
            .readOnly()
            .takes(Param.string("text").describe("What to say").required(), Param.integer("times"))
            .handle(ToyServer::echo),
        Tool.named("shapes", "Takes each kind.")
            .idempotent()
            .takes(
                Param.bool("flag"),
                Param.choice("order", "a", "b"),
                Param.object("caps"),
                Param.strings("udids"),
                Param.objects("steps", Param.string("action").required()))
            .handle(
                call ->
                    Reply.of(Json.object())
                        .withText(redacted(""))
                        .withImage(new byte[3], "image/png")),
        Tool.named("misbehave", "Fails.")
            .destructive()
            .takes(Param.string("how"))
            .handle(this::misbehave),
        Tool.named("open", "Opens a gate.").takes(Param.string("gate")).handle(this::open),
        Tool.named("events", "What ran.").handle(call -> Reply.of(Map.of("events", events))),
        Tool.named("change", "Changes the apps.").handle(call -> change()),
        gated("free", CallOrder.FREE, () -> {}),
        gated("start", CallOrder.START, () -> sessions.add("s" + started.incrementAndGet())),
        gated("act", CallOrder.SESSION, () -> {}),
        gated("control", CallOrder.ENDING, sessions::clear));
  }

  private static Reply echo(ToolCall call) {
    String text =
        call.args().requiredText("text").repeat(call.args().integer("times", 1, 99999, 1));
    ObjectNode json = Json.object().put("text", text).put("client", call.clientName());
    call.userIntent().ifPresent(intent -> json.put("intent", intent));
    return Reply.of(json);
  }

  /**
   * Notes its {@code name} once past {@code gate}, and again after the reply once past {@code
   * after}.
   */
  private Tool gated(String tool, CallOrder order, Runnable effect) {
    return Tool.named(tool, "Waits.")
        .order(order)
        .takes(
            Param.string("name"),
            Param.string("sessionId"),
            Param.string("gate"),
            Param.string("after"),
            Param.bool("stubborn"))
        .handle(
            call -> {
              String name = call.args().text("name").orElse(tool);
              call.args().text("gate").ifPresent(gate -> hold(call, name, gate));
              effect.run();
              events.add(name);
              Reply reply = Reply.of(Map.of("sessions", List.copyOf(sessions)));
              return call.args()
                  .text("after")
                  .map(gate -> reply.afterSend(() -> passThenNote(gate, name + " sent")))
                  .orElse(reply);
            });
  }

  private void hold(ToolCall call, String name, String gate) {
    call.progress().report("Waiting with " + SECRET);
    held.readLock().lock();
    try {
      waitAtGate(call, name, gate);
    } finally {
      held.readLock().unlock();
    }
  }

  private void waitAtGate(ToolCall call, String name, String gate) {
    System.err.println(name + " is held");
    try {
      pass(gate);
    } catch (Cancelled e) {
      System.err.println(name + " is interrupted");
      if (!call.args().flag("stubborn", false)) {
        throw e;
      }
      pass(gate);
      Thread.currentThread().interrupt();
    }
  }

  private void passThenNote(String gate, String event) {
    pass(gate);
    events.add(event);
  }

  private void pass(String gate) {
    Cancelled.check();
    try {
      gate(gate).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new Cancelled();
    }
  }

  private CompletableFuture<Void> gate(String name) {
    return gates.computeIfAbsent(name, unused -> new CompletableFuture<>());
  }

  private Reply open(ToolCall call) {
    return Reply.of(Map.of("opened", gate(call.args().requiredText("gate")).complete(null)));
  }

  private Reply change() {
    subscriptions.updated(uri -> uri.startsWith("automobile:apps"));
    notice.set("Stored in HOME");
    return Reply.of(Json.object());
  }

  private Reply misbehave(ToolCall call) {
    Failure failure = new Failure(ErrorCode.NOT_FOUND, "No " + SECRET + ".", "Look again.");
    System.out.println("A library's chatter");
    return switch (call.args().requiredText("how")) {
      case "failure" -> throw failure;
      case "failureWithScreen" -> Reply.failed(failure).withText(redacted("[e1] button"));
      case "exception" -> throw new IllegalStateException("Broke on " + SECRET);
      case "linkage" -> throw new NoClassDefFoundError("Gone");
      case "overflow" -> throw new StackOverflowError();
      case "cancelled" -> throw new Cancelled();
      case "unwritable" -> Reply.of(Json.object().putPOJO("value", new Unwritable()));
      case "afterSend" -> Reply.of(Json.object()).afterSend(() -> List.of().iterator().remove());
      default -> null;
    };
  }

  private static ResourceContents read(String uri) {
    return switch (uri) {
      case "automobile:blob" ->
          ResourceContents.blob(new byte[] {-1, 0}, "application/octet-stream");
      case "automobile:none" -> throw new Failure(ErrorCode.NOT_FOUND, "None.", "List them.");
      case "automobile:bad" -> throw Failure.badInput("Bad " + SECRET + ".", "Mend it.");
      case "automobile:slow" -> throw new Failure(ErrorCode.TIMEOUT, "Slow.", "Wait.");
      case "automobile:broken" -> throw new NoClassDefFoundError(SECRET);
      default -> ResourceContents.json(redacted(Json.compact(Map.of("read", uri))));
    };
  }

  /** Jackson fails on it. */
  public static final class Unwritable {
    public String getValue() {
      return List.<String>of().get(0);
    }
  }
}
