package dev.devicedrive.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.server.cli.Application;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import okio.Okio;
import okio.Pipe;

/**
 * The real server inside the test's JVM. It shares one {@link FakeTime} with its sandbox, so waits
 * cost nothing, and calls made one at a time give the same replies on every run.
 *
 * <pre>{@code
 * try (InProcessServer server = InProcessServer.in(tempDir).startInProcess()) {
 *   server.call("startSession", "{'udid':'sandbox-android'}").ok();
 * }
 * }</pre>
 */
public final class InProcessServer extends ServerClient {
  private final ServerThread thread;
  private final Time time;

  InProcessServer(Settings settings, Time time) {
    this(new ServerThread(settings, time), settings, time);
  }

  private InProcessServer(ServerThread thread, Settings settings, Time time) {
    super(new Child(thread), settings.currentFolder());
    this.thread = thread;
    this.time = time;
  }

  /** Prepares a server whose home and workspace lie in this folder. */
  public static Launch in(Path scratch) {
    return new Launch(scratch);
  }

  /** Sleep on it to let time pass between calls. */
  public FakeTime time() {
    return (FakeTime) time;
  }

  /** Ends its input, and waits until it has ended its sessions and stopped its sandbox. */
  @Override
  public void close() {
    child.closeStdin();
    assertThat(child.exitsWithin(Child.PATIENCE)).as("the server stopped").isTrue();
    thread.served.join();
    messages();
  }

  /** The serving thread as a {@link Process}, which is what {@link Child} reads and writes. */
  private static final class ServerThread extends Process {
    // The JDK's pipes break when a thread that wrote to them ends or is interrupted.
    private final Pipe requests = new Pipe(Long.MAX_VALUE);
    private final Pipe replies = new Pipe(Long.MAX_VALUE);
    private final OutputStream stdin = Okio.buffer(requests.sink()).outputStream();
    private final InputStream stdout = Okio.buffer(replies.source()).inputStream();
    private final CompletableFuture<Void> served;

    ServerThread(Settings settings, Time time) {
      served =
          CompletableFuture.runAsync(
              () -> serve(settings, time),
              task -> Threads.named("in-process-server").newThread(task).start());
    }

    private void serve(Settings settings, Time time) {
      try (InputStream in = Okio.buffer(requests.source()).inputStream();
          OutputStream out = Okio.buffer(replies.sink()).outputStream()) {
        Application.serveEmbedded(settings, time, in, out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public OutputStream getOutputStream() {
      return stdin;
    }

    @Override
    public InputStream getInputStream() {
      return stdout;
    }

    /** The server logs to the test's own stderr. */
    @Override
    public InputStream getErrorStream() {
      return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() {
      return served.handle((done, failure) -> failure == null ? 0 : 1).join();
    }

    @Override
    public int exitValue() {
      if (!served.isDone()) {
        throw new IllegalThreadStateException("The server still runs.");
      }
      return waitFor();
    }

    @Override
    public void destroy() {
      requests.cancel();
    }
  }
}
