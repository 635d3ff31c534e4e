package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.server.mcp.IncomingMessage.Request;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Decides what becomes of each message, in the order of arrival, on the reading thread. */
final class Connection {
  private final ServerParts parts;
  private final RequestRunner jobs;
  private final LineWriter lineWriter;
  private final ToolRunner toolRunner;
  private final CallQueues queues;

  /** Null until the client has sent {@code initialize}. */
  private @Nullable Lazy<SdkServer> sdk;

  Connection(ServerParts parts, RequestRunner jobs, LineWriter lineWriter) {
    this.parts = parts;
    this.jobs = jobs;
    this.lineWriter = lineWriter;
    this.toolRunner = new ToolRunner(parts.redactor(), parts.policy(), parts.notice());
    this.queues = new CallQueues(parts.openSessionKey());
    parts.resources().subscriptions().notifyThrough(this::sendUpdate);
  }

  void accept(IncomingMessage message) {
    if (message instanceof IncomingMessage.Invalid invalid) {
      lineWriter.send(LineWriter.error(invalid.id(), invalid.code(), invalid.message()));
    } else if (message instanceof IncomingMessage.Notification notification) {
      if (notification.method().equals("notifications/cancelled")) {
        jobs.cancel(notification.params().path("requestId"));
      }
    } else if (message instanceof Request request) {
      try {
        route(request);
      } catch (RuntimeException e) {
        String fault = new ExceptionMapper(parts.redactor()).explain(e).getMessage();
        refuse(request, ErrorCodes.INTERNAL_ERROR, parts.redactor().apply(fault));
      }
    }
  }

  private void route(Request request) {
    if (jobs.isStopped()) {
      refuse(request, ErrorCodes.INTERNAL_ERROR, "The server is stopping.");
      return;
    }
    switch (request.method()) {
      case "initialize" -> {
        lineWriter.send(
            LineWriter.result(request.id(), Greeting.handshake(parts, request.params())));
        RunningRequest handshake = job(request);
        sdk = new Lazy<>(() -> new SdkServer(parts, toolRunner, lineWriter, handshake));
      }
      case "ping" -> lineWriter.send(LineWriter.emptyResult(request.id()));
      // Hosts probe for the newer protocol with this, and fall back on exactly this code.
      case "server/discover" ->
          refuse(request, ErrorCodes.METHOD_NOT_FOUND, "Method not found: server/discover");
      default -> {
        if (sdk != null) {
          routeInitialized(request);
        } else {
          refuse(request, ErrorCodes.INVALID_REQUEST, "Send \"initialize\" first.");
        }
      }
    }
  }

  private void routeInitialized(Request request) {
    Subscriptions subscriptions = parts.resources().subscriptions();
    switch (request.method()) {
      case "tools/list" ->
          lineWriter.send(
              LineWriter.result(request.id(), Greeting.tools(parts.tools(), toolRunner)));
      case "tools/call" -> callTool(request);
      case "resources/read" -> withUri(request, uri -> submit(request, CallOrder.LATER));
      case "resources/subscribe" -> changeSubscription(request, subscriptions::add);
      case "resources/unsubscribe" -> changeSubscription(request, subscriptions::remove);
      default -> submit(request, CallOrder.FREE);
    }
  }

  private void callTool(Request request) {
    String name = Json.text(request.params().path("name")).orElse("");
    Optional<Tool> tool = parts.tools().stream().filter(t -> t.name().equals(name)).findFirst();
    if (tool.isPresent()) {
      submit(request, tool.get().order());
    } else {
      refuse(request, ErrorCodes.INVALID_PARAMS, unknownTool(name));
    }
  }

  private String unknownTool(String name) {
    if (name.isEmpty()) {
      return "\"name\" is required: one of the tools in tools/list.";
    }
    List<String> names = parts.tools().stream().map(Tool::name).toList();
    return "Unknown tool %s. Did you mean %s?"
        .formatted(Json.quote(Texts.shorten(name, 60)), Json.quote(Spelling.nearest(name, names)));
  }

  /** Takes effect at arrival, so that a call sent right behind it is already heard of. */
  private void changeSubscription(Request request, Consumer<String> change) {
    withUri(request, change.andThen(uri -> lineWriter.send(LineWriter.emptyResult(request.id()))));
  }

  private void withUri(Request request, Consumer<String> action) {
    JsonNode uri = request.params().path("uri");
    if (uri.isString() && !uri.asString().isBlank()) {
      action.accept(uri.asString());
    } else {
      refuse(request, ErrorCodes.INVALID_PARAMS, "\"uri\" is required.");
    }
  }

  private void submit(Request request, CallOrder order) {
    RunningRequest job = job(request);
    JsonNode arguments = ToolRunner.argumentsOrNone(request.params());
    Lazy<SdkServer> server = Objects.requireNonNull(sdk);
    // A cancelled start may wait minutes for the session that it must end; nothing need wait for
    // it.
    CompletableFuture<?> done = order == CallOrder.START ? job.unwanted() : job.over();
    jobs.submit(
        job, queues.admit(order, arguments, done), it -> server.get().answer(it), lineWriter);
  }

  private RunningRequest job(Request request) {
    return new RunningRequest(
        request, new ProgressNotifier(request.params(), lineWriter, parts.redactor()));
  }

  private void refuse(Request request, int code, String message) {
    lineWriter.send(LineWriter.error(request.id(), code, message));
  }

  private void sendUpdate(String uri) {
    lineWriter.send(
        LineWriter.notification("notifications/resources/updated", Json.object().put("uri", uri)));
  }
}
