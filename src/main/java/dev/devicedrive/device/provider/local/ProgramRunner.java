package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Folders;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a program to its end, with no shell. One that overruns its time, or whose call is cancelled,
 * is killed.
 */
public final class ProgramRunner {
  private final Settings settings;
  private final Duration listingLimit;
  private final Set<Process> running = ConcurrentHashMap.newKeySet();

  /** What a program left. */
  record Output(String program, int exitCode, String stdout, String stderr) {
    /** The standard output, if the program succeeded. */
    String orFail(String next) {
      if (exitCode != 0) {
        throw new Failure(
            ErrorCode.UPSTREAM_ERROR,
            "%s failed, and said %s."
                .formatted(program, quoteEnd(stderr.isBlank() ? stdout : stderr)),
            next);
      }
      return stdout;
    }
  }

  public ProgramRunner(Settings settings) {
    this(settings, Duration.ofSeconds(10));
  }

  /** {@code listingLimit} is how long one command may hold up a list of devices. */
  ProgramRunner(Settings settings, Duration listingLimit) {
    this.settings = settings;
    this.listingLimit = listingLimit;
  }

  Settings settings() {
    return settings;
  }

  /** The end of a program's output, where it gives its reason, with no stack trace. */
  static String quoteEnd(String output) {
    String text = output.replaceAll("(?m)^ +at .*\\R", "").strip();
    return Json.quote(text.substring(Math.max(0, text.length() - 600)));
  }

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(Limits.RESPONSE_BYTES), StandardCharsets.UTF_8);
    } catch (IOException notWritten) {
      return "";
    }
  }

  static Failure cannotRun(String program, IOException cause) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "%s could not be run: %s".formatted(program, cause.getMessage()),
        "Run `device-drive doctor`.",
        cause);
  }

  /** For a command that answers at once. */
  Output ask(Path program, String... arguments) {
    return run(listingLimit, program, arguments);
  }

  Output run(Duration limit, Path program, String... arguments) {
    List<String> command =
        Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList();
    return run(
        limit,
        String.valueOf(program.getFileName()),
        ChildProcess.builder(settings, command, Map.of()));
  }

  /**
   * Output goes to files, since a daemon that the program starts, such as adb's, keeps a pipe open.
   */
  Output run(Duration limit, String name, ProcessBuilder command) {
    try {
      Path folder = Files.createTempDirectory("dd-output");
      try {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        int exitCode =
            await(
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start(),
                name,
                limit);
        return new Output(name, exitCode, read(out), read(err));
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      throw cannotRun(name, e);
    }
  }

  /** Kills the programs that are still running. */
  void killAll() {
    running.forEach(process -> ChildProcess.killTree(process.toHandle()));
  }

  private int await(Process process, String name, Duration limit) throws IOException {
    running.add(process);
    try {
      process.getOutputStream().close();
      if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Failure(
            ErrorCode.TIMEOUT,
            "%s did not answer within %d s.".formatted(name, limit.toSeconds()),
            "Try again. If it goes on, have the user run it in a terminal to see what holds it up.");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new Cancelled();
    } finally {
      running.remove(process);
      ChildProcess.killTree(process.toHandle());
    }
  }
}
