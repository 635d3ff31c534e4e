package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/** One chromedriver process, which serves one session. */
record Chromedriver(ProcessHandle process, int port, ChromeTempFolder tempFolder) {
  static final String FIX = "Install Chrome, and put the chromedriver of the same version on PATH.";
  private static final Duration START_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(5);

  /**
   * Starts the process without waiting for it.
   *
   * @param detached keeps it out of our process group, which Ctrl-C and some hosts signal as one
   */
  static Chromedriver spawn(Settings settings, Path program, Path temporary, boolean detached)
      throws IOException {
    int port = ChildProcess.freePort();
    List<String> plain = List.of(program.toString(), portFlag(port));
    List<String> command = detached ? ChildProcess.detached(settings, plain) : plain;
    ChromeTempFolder tempFolder = ChromeTempFolder.in(temporary);
    try {
      Redirect log = Redirect.to(tempFolder.log().toFile());
      Process process = ChildProcess.start(settings, command, tempFolder.variables(), log);
      return new Chromedriver(process.toHandle(), port, tempFolder);
    } catch (IOException e) {
      tempFolder.delete();
      throw e;
    }
  }

  /**
   * The driver that {@link #address} described, if it still runs; if not, what it left is removed.
   * Process ids are used again, so the start time and the arguments must agree too.
   */
  static Optional<Chromedriver> at(Map<String, String> address) {
    Optional<ChromeTempFolder> tempFolder = ChromeTempFolder.at(address.getOrDefault("folder", ""));
    long port = number(address, "port");
    Optional<ProcessHandle> process =
        ProcessHandle.of(number(address, "pid")).filter(found -> listensOn(found, port));
    if (process.isEmpty()) {
      tempFolder.ifPresent(ChromeTempFolder::killBrowser);
      tempFolder.ifPresent(ChromeTempFolder::delete);
    }
    long started = number(address, "processStart");
    return process
        .filter(found -> port > 0 && port <= 0xffff)
        .filter(found -> new ProcessId(found.pid(), started).find().isPresent())
        .flatMap(found -> tempFolder.map(folder -> new Chromedriver(found, (int) port, folder)));
  }

  /** What another process needs to find this driver. */
  Map<String, String> address() {
    return Map.of(
        "port", String.valueOf(port),
        "pid", String.valueOf(process.pid()),
        "processStart", String.valueOf(ProcessId.of(process).startMillis()),
        "folder", tempFolder.folder().toString());
  }

  HttpUrl url() {
    return new HttpUrl.Builder().scheme("http").host("127.0.0.1").port(port).build();
  }

  /**
   * Waits until the driver's output says that it is listening, so that we never talk to another
   * program on the same port.
   *
   * @return false if another program took the port first
   */
  boolean awaitListening(Time time) {
    Deadline deadline = Deadline.after(time, START_TIMEOUT);
    while (true) {
      boolean ended = !process.isAlive();
      String output = tempFolder.output();
      if (ended && output.matches("(?s).*(port not available|Address already in use).*")) {
        return false;
      }
      if (!ended && output.contains("started successfully")) {
        return true;
      }
      if (ended || deadline.passed()) {
        throw new Failure(
            ended ? ErrorCode.UPSTREAM_ERROR : ErrorCode.TIMEOUT,
            "chromedriver did not start. It said: " + Json.quote(Texts.shorten(output, 400)),
            FIX);
      }
      deadline.pause(POLL);
    }
  }

  /** Kills the driver and the browser without waiting: nothing in the profile is worth saving. */
  void kill() {
    ChildProcess.killTree(process);
    tempFolder.killBrowser();
  }

  private static boolean listensOn(ProcessHandle process, long port) {
    // Windows does not show another process's arguments.
    ProcessHandle.Info info = process.info();
    return info.arguments()
        .map(arguments -> List.of(arguments).contains(portFlag(port)))
        .orElseGet(() -> info.command().filter(name -> name.contains("chromedriver")).isPresent());
  }

  private static String portFlag(long port) {
    return "--port=" + port;
  }

  private static long number(Map<String, String> address, String name) {
    return Json.number(Json.tree(address.getOrDefault(name, ""))).orElse(-1L);
  }
}
