package dev.devicedrive.server.mcp;

import dev.devicedrive.server.mcp.IncomingMessage.Request;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One request, from its arrival until it is answered or cancelled and its handler has returned. */
final class RunningRequest {
  private final Request request;
  private final ProgressNotifier progress;
  private final CompletableFuture<Void> over = new CompletableFuture<>();
  private final CompletableFuture<Void> cancelledWhileRunning = new CompletableFuture<>();
  private volatile Runnable afterSend = () -> {};
  private boolean begun;
  private boolean cancelled;
  private @Nullable Thread worker;

  RunningRequest(Request request, ProgressNotifier progress) {
    this.request = request;
    this.progress = progress;
  }

  Request request() {
    return request;
  }

  JsonNode id() {
    return request.id();
  }

  ProgressNotifier progress() {
    return progress;
  }

  /** Completes when the handler and {@link #afterSend()} have returned, or will never run. */
  CompletableFuture<Void> over() {
    return over;
  }

  /**
   * Completes with {@link #over}, or earlier at a cancel, while the handler may still be cleaning
   * up.
   */
  CompletableFuture<?> overOrCancelled() {
    return CompletableFuture.anyOf(over, cancelledWhileRunning);
  }

  Runnable afterSend() {
    return afterSend;
  }

  void afterSend(Runnable afterSend) {
    this.afterSend = afterSend;
  }

  /** Makes this thread the one that a cancel interrupts; false if the cancel came first. */
  synchronized boolean begin() {
    if (!cancelled) {
      begun = true;
      worker = Thread.currentThread();
    }
    return begun;
  }

  /** Ends the time in which a cancel interrupts; true if the reply is still wanted. */
  synchronized boolean end() {
    worker = null;
    Thread.interrupted();
    return !cancelled;
  }

  /** Interrupts at most once, so that a repeated cancel cannot break the handler's clean-up. */
  @SuppressWarnings("Interruption")
  void cancel() {
    progress.mute();
    boolean running;
    synchronized (this) {
      if (!cancelled && worker != null) {
        worker.interrupt();
      }
      cancelled = true;
      running = begun;
    }
    (running ? cancelledWhileRunning : over).complete(null);
  }
}
