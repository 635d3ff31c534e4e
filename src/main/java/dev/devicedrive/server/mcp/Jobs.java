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
final class Jobs {
  private static final int HEARTBEAT_SECONDS = 3;

  private final Set<Job> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService workers = Threads.pool("mcp-call");
  private final ScheduledThreadPoolExecutor heart =
      new ScheduledThreadPoolExecutor(1, Threads.named("mcp-heartbeat"));
  private final Faults faults;
  private volatile boolean stopped;

  Jobs(Faults faults) {
    this.faults = faults;
    heart.setRemoveOnCancelPolicy(true);
  }

  /** Runs the job when {@code turn} completes, and sends what {@code answer} makes of it. */
  @SuppressWarnings("FutureReturnValueIgnored") // None of these futures can fail.
  void submit(Job job, CompletableFuture<?> turn, Function<Job, Object> answer, Outbox outbox) {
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
    turn.thenRun(() -> workers.execute(() -> run(job, answer, outbox)));
  }

  void cancel(JsonNode id) {
    open.stream().filter(job -> job.request().id().equals(id)).forEach(Job::cancel);
  }

  /** Cancels every job, and any that is submitted later. Completes when they are over. */
  CompletableFuture<Void> stop() {
    stopped = true;
    open.forEach(Job::cancel);
    return CompletableFuture.allOf(
        open.stream().map(Job::over).toArray(CompletableFuture<?>[]::new));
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

  private void run(Job job, Function<Job, Object> answer, Outbox outbox) {
    // Cancelling one job frees the next, which stop() may not have reached yet.
    if (stopped) {
      job.cancel();
    }
    if (!job.begin()) {
      return;
    }
    try {
      try {
        reply(job, answer.apply(job), outbox);
      } catch (RuntimeException | Error e) {
        String message = faults.explain(e).getMessage();
        reply(job, Outbox.error(job.request().id(), ErrorCodes.INTERNAL_ERROR, message), outbox);
      }
      job.afterSend().run();
    } catch (RuntimeException | Error e) {
      faults.log(e);
    } finally {
      job.over().complete(null);
    }
  }

  private static void reply(Job job, Object response, Outbox outbox) {
    job.progress().close();
    if (job.end()) {
      outbox.send(response);
    }
  }
}
