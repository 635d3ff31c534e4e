package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.server.mcp.IncomingMessage.Request;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * Routes each message, in the order of arrival, on the reading thread. A tool call or a resource
 * read is queued for a thread of its own; any other request is answered before the next is read.
 */
final class Connection {
  private static final CompletableFuture<?> DONE = CompletableFuture.completedFuture(null);

  private final ServerParts parts;
  private final RequestRunner runner;
  private final LineWriter writer;
  private final CallQueues queues;

  // A client normally speaks one era of the protocol, so the other's server is never loaded.
  private final Lazy<LegacyServer> legacy;
  private final Lazy<ModernServer> modern;

  /** Completes when every batch so far has been answered. */
  private CompletableFuture<?> batchesAnswered = DONE;

  Connection(ServerParts parts, RequestRunner runner, LineWriter writer) {
    this.parts = parts;
    this.runner = runner;
    this.writer = writer;
    this.queues = new CallQueues(parts.openSessionKey());
    ToolRunner toolRunner = new ToolRunner(parts.redactor(), parts.policy(), parts.notice());
    this.legacy = new Lazy<>(() -> new LegacyServer(parts, toolRunner, writer));
    this.modern = new Lazy<>(() -> new ModernServer(parts, toolRunner, writer));
    parts.resources().subscriptions().notifyThrough(this::resourceUpdated);
  }

  void accept(IncomingMessage message) {
    var unused = accept(message, writer::send);
  }

  /** Sends what is still due once the input has ended and every call is over. */
  void close() {
    batchesAnswered.join();
    modern.ifMade().ifPresent(ModernServer::close);
  }

  /** The result completes when {@code respond} has been called, or never will be. */
  private CompletableFuture<?> accept(IncomingMessage message, Consumer<Object> respond) {
    if (message instanceof IncomingMessage.Invalid invalid) {
      respond.accept(LineWriter.error(invalid.id(), invalid.code(), invalid.message()));
    } else if (message instanceof IncomingMessage.Batch batch) {
      acceptBatch(batch);
    } else if (message instanceof IncomingMessage.Notification notification) {
      if (notification.method().equals("notifications/cancelled")) {
        JsonNode id = notification.params().path("requestId");
        runner.cancel(id);
        modern.ifMade().ifPresent(server -> server.cancel(id));
      }
    } else if (message instanceof Request request) {
      try {
        return route(request, respond);
      } catch (RuntimeException e) {
        String fault = new ExceptionMapper(parts.redactor()).explain(e).getMessage();
        respond.accept(
            LineWriter.error(
                request.id(), ErrorCodes.INTERNAL_ERROR, parts.redactor().apply(fault)));
      }
    }
    return DONE;
  }

  /** Runs the messages as if each had its own line, and sends their responses as one array. */
  private void acceptBatch(IncomingMessage.Batch batch) {
    if (legacy.ifMade().filter(LegacyServer::acceptsBatches).isEmpty()) {
      accept(
          IncomingMessage.invalid(
              "Only protocol version 2025-03-26 has batches. Send one message a line."));
      return;
    }
    Queue<Object> responses = new ConcurrentLinkedQueue<>();
    List<CompletableFuture<?>> answers = new ArrayList<>();
    batch.messages().forEach(message -> answers.add(accept(message, responses::add)));
    CompletableFuture<?> sent =
        CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
            .thenRun(
                () -> {
                  if (!responses.isEmpty() && !runner.isStopped()) {
                    writer.send(responses);
                  }
                });
    batchesAnswered = CompletableFuture.allOf(batchesAnswered, sent);
  }

  private CompletableFuture<?> route(Request request, Consumer<Object> respond) {
    RunningRequest running =
        new RunningRequest(
            request, new ProgressNotifier(request.params(), writer, parts.redactor()));
    String method = request.method();
    if (runner.isStopped()) {
      respond.accept(
          LineWriter.error(request.id(), ErrorCodes.INTERNAL_ERROR, "The server is stopping."));
    } else if (method.equals("initialize")) {
      respond.accept(legacy.get().answer(running));
    } else if (isModern(request)) {
      if (!method.equals("subscriptions/listen")) {
        return dispatch(modern.get(), running, respond);
      }
      modern.get().listen(running, respond);
    } else if (isInitialized()) {
      return dispatch(legacy.get(), running, respond);
    } else if (method.equals("ping")) {
      // The protocol allows a ping before the handshake, but the SDK would hold it until after.
      respond.accept(LineWriter.emptyResult(request.id()));
    } else {
      respond.accept(
          LineWriter.error(
              request.id(),
              ErrorCodes.INVALID_REQUEST,
              "Send \"initialize\" first, or name the protocol version in each request's \"_meta\"."));
    }
    return DONE;
  }

  /** After a handshake, a request whose {@code _meta} repeats a legacy version is still legacy. */
  private boolean isModern(Request request) {
    return request.method().equals("server/discover")
        || request
            .protocolVersion()
            .filter(version -> !(isInitialized() && LegacyTransport.VERSIONS.contains(version)))
            .isPresent();
  }

  private boolean isInitialized() {
    return legacy.ifMade().filter(LegacyServer::isInitialized).isPresent();
  }

  private CompletableFuture<?> dispatch(
      SdkServer server, RunningRequest running, Consumer<Object> respond) {
    Request request = running.request();
    Optional<CallOrder> order =
        switch (request.method()) {
          case "tools/call" -> parts.tool(request.text("name")).map(Tool::order);
          case "resources/read" -> Optional.of(CallOrder.LATER);
          default -> Optional.empty();
        };
    if (order.isEmpty()) {
      respond.accept(server.answer(running));
      return DONE;
    }
    // A cancelled start may wait minutes for the session that it must end. Later calls need not
    // wait.
    CompletableFuture<?> done =
        order.get() == CallOrder.START ? running.overOrCancelled() : running.over();
    runner.submit(
        running,
        queues.admit(order.get(), request.argumentsOrNone(), done),
        server::answer,
        respond);
    return running.overOrCancelled();
  }

  private void resourceUpdated(String uri) {
    legacy.ifMade().ifPresent(server -> server.resourceUpdated(uri));
    modern.ifMade().ifPresent(server -> server.resourceUpdated(uri));
  }
}
