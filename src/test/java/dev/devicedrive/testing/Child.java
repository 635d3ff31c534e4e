package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A running process whose output is collected. Signals reach only it, by its id. */
public final class Child implements AutoCloseable {
  /** Only a failing test waits this long. */
  static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final StringBuilder stdout = new StringBuilder();
  private final StringBuilder stderr = new StringBuilder();
  private final List<Thread> readers = new ArrayList<>();
  private int handedOut;
  private boolean stdoutEnded;

  Child(Process process) {
    this.process = process;
    collect(process.getInputStream(), stdout);
    collect(process.getErrorStream(), stderr);
  }

  public static Child start(ProcessBuilder command) {
    try {
      if (interruptIsIgnored()) {
        command.command(
            Stream.concat(Stream.of("env", "--default-signal=INT"), command.command().stream())
                .toList());
      }
      return new Child(command.start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Writes to its input; false if it no longer reads. */
  public boolean offer(byte[] bytes) {
    try {
      process.getOutputStream().write(bytes);
      process.getOutputStream().flush();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public void closeStdin() {
    try {
      process.getOutputStream().close();
    } catch (IOException alreadyGone) {
      // The pipe is closed either way.
    }
  }

  /** Sends {@code INT}, {@code TERM} or {@code KILL}, and leaves its input open. */
  public void signal(String name) {
    switch (name) {
      case "TERM" -> handle().destroy();
      case "KILL" -> handle().destroyForcibly();
      default -> {
        ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid());
        Finished sent = Finished.run(kill, new byte[0]);
        if (sent.exitCode() != 0) {
          throw new AssertionError("Could not send " + name + ": " + sent.stderr());
        }
      }
    }
  }

  public int awaitExit() {
    if (!exitsWithin(PATIENCE)) {
      throw new AssertionError("The process did not exit. Its stderr:\n" + stderr());
    }
    return process.exitValue();
  }

  public synchronized String stdout() {
    return stdout.toString();
  }

  public synchronized String stderr() {
    return stderr.toString();
  }

  public void awaitStdout(String text) {
    await(text + " on stdout", () -> Optional.of(stdout.indexOf(text)).filter(at -> at >= 0));
  }

  public void awaitStderr(String text) {
    await(text + " on stderr", () -> Optional.of(stderr.indexOf(text)).filter(at -> at >= 0));
  }

  /** Kills it, and whatever it started, if it still runs. */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    handle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    exitsWithin(PATIENCE);
    closeStdin();
  }

  /** The whole lines of stdout that no earlier call returned. */
  synchronized List<String> newLines() {
    List<String> lines = new ArrayList<>();
    for (int end; (end = stdout.indexOf("\n", handedOut)) >= 0; handedOut = end + 1) {
      lines.add(stdout.substring(handedOut, end));
    }
    return lines;
  }

  /** Looks again whenever output arrives, holding this object's lock. */
  synchronized <T> T await(String what, Supplier<Optional<T>> look) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (Optional<T> found = look.get(); ; found = look.get()) {
      if (found.isPresent()) {
        return found.get();
      }
      if (stdoutEnded && deadline - System.nanoTime() > TimeUnit.SECONDS.toNanos(1)) {
        deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1); // For the rest of stderr.
      }
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new AssertionError("Waited in vain for %s. Its stderr:\n%s".formatted(what, stderr));
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  boolean exitsWithin(Duration time) {
    try {
      if (!process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS)) {
        return false;
      }
      for (Thread reader : readers) {
        reader.join(10_000); // A process that it started may hold the pipe open.
      }
      return true;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void collect(InputStream stream, StringBuilder text) {
    Thread reader = Threads.named("child-output").newThread(() -> copy(stream, text));
    readers.add(reader);
    reader.start();
  }

  @SuppressWarnings("ReferenceEquality")
  private void copy(InputStream stream, StringBuilder text) {
    char[] buffer = new char[1 << 16];
    try (Reader in = new InputStreamReader(stream, UTF_8)) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        synchronized (this) {
          text.append(buffer, 0, count);
          notifyAll();
        }
      }
    } catch (IOException closed) {
      // What arrived before is kept.
    }
    synchronized (this) {
      stdoutEnded |= text == stdout;
      notifyAll();
    }
  }

  /** A test run that a script put in the background ignores SIGINT, and so would its children. */
  private static boolean interruptIsIgnored() throws IOException {
    Path status = Path.of("/proc/self/status");
    return Files.exists(status)
        && Files.readAllLines(status).stream()
            .anyMatch(line -> line.matches("SigIgn:.*[2367abef]"));
  }
}
