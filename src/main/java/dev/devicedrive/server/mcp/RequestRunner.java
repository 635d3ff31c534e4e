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
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The requests in hand. Each runs on a thread of its own once its turn has come. */
final class RequestRunner {
  private static final int HEARTBEAT_SECONDS = 3;

  private final Set<RunningRequest> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService workers = Threads.pool("mcp-call");
  private final ScheduledThreadPoolExecutor heart =
      new ScheduledThreadPoolExecutor(1, Threads.named("mcp-heartbeat"));
  private final ExceptionMapper faults;
  private volatile boolean stopped;

  RequestRunner(ExceptionMapper faults) {
    this.faults = faults;
    heart.setRemoveOnCancelPolicy(true);
  }

  /** Runs the job when {@code turn} completes, and sends what {@code answer} makes of it. */
  @SuppressWarnings("FutureReturnValueIgnored") // None of these futures can fail.
  void submit(
      RunningRequest job,
      CompletableFuture<?> turn,
      Function<RunningRequest, Object> answer,
      LineWriter lineWriter) {
    open.add(job);
    job.over().thenRun(() -> open.remove(job));
    if (job.progress().isOpen()) {
      Future<?> beats =
          heart.scheduleWithFixedDelay(
              job.progress()::heartbeat, HEARTBEAT_SECONDS, HEARTBEAT_SECONDS, SECONDS);
      job.over().thenRun(() -> beats.cancel(false));
    }
    if (stopped) {
      job.cancel();
    }
    turn.thenRun(() -> workers.execute(() -> run(job, answer, lineWriter)));
  }

  void cancel(JsonNode id) {
    open.stream().filter(job -> job.request().id().equals(id)).forEach(RunningRequest::cancel);
  }

  /** Cancels every job, and any that is submitted later. Completes when they are over. */
  CompletableFuture<Void> stop() {
    stopped = true;
    open.forEach(RunningRequest::cancel);
    return CompletableFuture.allOf(
        open.stream().map(RunningRequest::over).toArray(CompletableFuture<?>[]::new));
  }

  boolean isStopped() {
    return stopped;
  }

  /** Waits for every job, and runs {@code answered} as soon as only cancelled ones are left. */
  void awaitAll(Runnable answered) {
    open.forEach(job -> job.unwanted().join());
    answered.run();
    open.forEach(job -> job.over().join());
    heart.shutdown();
  }

  private void run(
      RunningRequest job, Function<RunningRequest, Object> answer, LineWriter lineWriter) {
    // Cancelling one job frees the next, which stop() may not have reached yet.
    if (stopped) {
      job.cancel();
    }
    if (!job.begin()) {
      return;
    }
    try {
      try {
        reply(job, answer.apply(job), lineWriter);
      } catch (RuntimeException | Error e) {
        String message = faults.explain(e).getMessage();
        reply(
            job,
            LineWriter.error(job.request().id(), ErrorCodes.INTERNAL_ERROR, message),
            lineWriter);
      }
      job.afterSend().run();
    } catch (RuntimeException | Error e) {
      faults.log(e);
    } finally {
      job.over().complete(null);
    }
  }

  private static void reply(RunningRequest job, Object response, LineWriter lineWriter) {
    job.progress().close();
    if (job.end()) {
      lineWriter.send(response);
    }
  }
}
