package dev.devicedrive.server.mcp;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.devicedrive.core.Threads;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Runs tool calls and resource reads, each on its own thread once the calls before it allow. */
final class RequestRunner {
  private static final int HEARTBEAT_SECONDS = 3;

  private final Set<RunningRequest> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService workers = Threads.pool("mcp-call");
  private final ScheduledThreadPoolExecutor heartbeats =
      new ScheduledThreadPoolExecutor(1, Threads.named("mcp-heartbeat"));
  private final ExceptionMapper faults;
  private volatile boolean stopped;

  RequestRunner(ExceptionMapper faults) {
    this.faults = faults;
    heartbeats.setRemoveOnCancelPolicy(true);
  }

  /** Runs the request when {@code turn} completes, and gives its answer to {@code respond}. */
  @SuppressWarnings("FutureReturnValueIgnored") // None of these futures can fail.
  void submit(
      RunningRequest request,
      CompletableFuture<?> turn,
      Function<RunningRequest, Object> answer,
      Consumer<Object> respond) {
    open.add(request);
    request.over().thenRun(() -> open.remove(request));
    if (request.progress().isOpen()) {
      Future<?> beats =
          heartbeats.scheduleWithFixedDelay(
              request.progress()::heartbeat, HEARTBEAT_SECONDS, HEARTBEAT_SECONDS, SECONDS);
      request.over().thenRun(() -> beats.cancel(false));
    }
    if (stopped) {
      request.cancel();
    }
    turn.thenRun(() -> workers.execute(() -> run(request, answer, respond)));
  }

  void cancel(JsonNode id) {
    open.stream().filter(request -> request.id().equals(id)).forEach(RunningRequest::cancel);
  }

  /** Cancels every request, and any that is submitted later. Completes when they are over. */
  CompletableFuture<Void> stop() {
    stopped = true;
    open.forEach(RunningRequest::cancel);
    return CompletableFuture.allOf(
        open.stream().map(RunningRequest::over).toArray(CompletableFuture<?>[]::new));
  }

  boolean isStopped() {
    return stopped;
  }

  /** Waits for every request, and runs {@code answered} as soon as only cancelled ones are left. */
  void awaitAll(Runnable answered) {
    open.forEach(request -> request.overOrCancelled().join());
    answered.run();
    open.forEach(request -> request.over().join());
    heartbeats.shutdown();
  }

  private void run(
      RunningRequest request, Function<RunningRequest, Object> answer, Consumer<Object> respond) {
    // Cancelling one request frees the next, which stop() may not have reached yet.
    if (stopped) {
      request.cancel();
    }
    if (!request.begin()) {
      return;
    }
    try {
      try {
        reply(request, answer.apply(request), respond);
      } catch (RuntimeException | Error e) {
        String message = faults.explain(e).getMessage();
        reply(request, LineWriter.error(request.id(), ErrorCodes.INTERNAL_ERROR, message), respond);
      }
      request.afterSend().run();
    } catch (RuntimeException | Error e) {
      faults.log(e);
    } finally {
      request.over().complete(null);
    }
  }

  private static void reply(RunningRequest request, Object response, Consumer<Object> respond) {
    request.progress().close();
    if (request.end()) {
      respond.accept(response);
    }
  }
}
