package dev.devicedrive.http;

import dev.devicedrive.core.Threads;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import okhttp3.ConnectionPool;
import okhttp3.internal.concurrent.TaskRunner;
import okhttp3.internal.connection.ConnectionListener;

/**
 * A connection pool whose cleaner sleeps until a connection is due to be closed. OkHttp's own wakes
 * it after every request, and has no public setting for that, so this uses two internal types.
 */
final class QuietPool {
  private QuietPool() {}

  static ConnectionPool of(int mostIdle, Duration keepAlive) {
    TaskRunner cleaner = new TaskRunner(new Unwoken(), Logger.getLogger("device-drive.pool"));
    return new ConnectionPool(
        mostIdle,
        keepAlive.toMillis(),
        TimeUnit.MILLISECONDS,
        cleaner,
        ConnectionListener.Companion.getNONE());
  }

  /** The cleaner waits for the keep-alive time at most, and is started anew if it has ended. */
  private static final class Unwoken implements TaskRunner.Backend {
    private final TaskRunner.Backend real = new TaskRunner.RealBackend(Threads.named("http-pool"));

    @Override
    public void coordinatorNotify(TaskRunner runner) {}

    @Override
    public void coordinatorWait(TaskRunner runner, long nanos) {
      real.coordinatorWait(runner, nanos);
    }

    @Override
    public long nanoTime() {
      return real.nanoTime();
    }

    @Override
    public <T> BlockingQueue<T> decorate(BlockingQueue<T> queue) {
      return queue;
    }

    @Override
    public void execute(TaskRunner runner, Runnable task) {
      real.execute(runner, task);
    }
  }
}
