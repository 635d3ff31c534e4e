package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.webdriver.Hub;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;

/** One Appium process, which serves one session. */
final class AppiumProcess {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(10);
  private static final Duration STATUS_LIMIT = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(50);

  private final ProcessId id;
  private final int port;

  /** Noted before it is asked to exit, since they lose their parent when it does. */
  private final Set<ProcessHandle> children = ConcurrentHashMap.newKeySet();

  private boolean askedToExit;

  AppiumProcess(ProcessId id, int port) {
    this.id = id;
    this.port = port;
  }

  /**
   * Starts the process without waiting for it. Our own configuration file keeps Appium from reading
   * the user's, which may switch on insecure features or plugins. At the level warn it logs no
   * request, and so no typed text.
   *
   * @param folder for its log and the files that it is started with
   */
  static AppiumProcess spawn(
      Settings settings,
      AppiumInstaller.Appium appium,
      DeviceTooling tooling,
      Path folder,
      int port,
      boolean detached) {
    try {
      List<String> command = new ArrayList<>(appium.command());
      command.addAll(
          List.of(
              "--address=127.0.0.1",
              "--port=" + port,
              "--config=" + copy("appium.json", folder),
              "--use-drivers=" + tooling.driver().id(),
              "--log-level=warn",
              "--log-no-colors"));
      Map<String, String> variables = new HashMap<>(tooling.variables());
      variables.putAll(appium.variables());
      // The drivers would send some requests for the device's forwarded ports to the user's proxy.
      String direct =
          settings
                  .get("no_proxy")
                  .or(() -> settings.get("NO_PROXY"))
                  .map(hosts -> hosts + ",")
                  .orElse("")
              + "127.0.0.1,localhost";
      variables.putAll(Map.of("no_proxy", direct, "NO_PROXY", direct));
      variables.put(
          "NODE_OPTIONS",
          (settings.get("NODE_OPTIONS").orElse("")
                  + " --require "
                  + Json.quote(copy("preload.cjs", folder).toString()))
              .strip());
      Process process =
          ChildProcess.builder(
                  settings,
                  detached ? ChildProcess.detached(settings, command) : command,
                  variables)
              .directory(settings.home().toFile())
              .redirectErrorStream(true)
              .redirectOutput(log(folder).toFile())
              .start();
      process.getOutputStream().close();
      return new AppiumProcess(ProcessId.of(process.toHandle()), port);
    } catch (IOException e) {
      throw ProgramRunner.cannotRun("Appium", e);
    }
  }

  static HttpUrl url(int port) {
    return new HttpUrl.Builder().scheme("http").host("127.0.0.1").port(port).build();
  }

  ProcessId id() {
    return id;
  }

  int port() {
    return port;
  }

  Hub hub(Http http) {
    return new Hub(http, url(port), null);
  }

  void awaitReady(Http http, Time time, Path folder) {
    Deadline deadline = Deadline.after(time, START_LIMIT);
    while (true) {
      boolean answers = answers(http);
      // While it changes from a wrapper into Node, it may not show the command that find() needs.
      boolean ended = ProcessHandle.of(id.pid()).isEmpty();
      if (answers && !ended) {
        return;
      }
      if (ended || deadline.passed()) {
        throw new Failure(
            ended ? ErrorCode.UPSTREAM_ERROR : ErrorCode.TIMEOUT,
            "Appium did not start. It said %s."
                .formatted(ProgramRunner.quoteEnd(ProgramRunner.read(log(folder)))),
            "Try again, then run `device-drive doctor`.");
      }
      deadline.pause(POLL);
    }
  }

  /**
   * Asks it to end its session and exit, and does not wait. A second signal would cut that short.
   */
  synchronized void askToExit() {
    id.find()
        .ifPresent(
            process -> {
              process.descendants().forEach(children::add);
              if (!askedToExit) {
                process.destroy();
              }
            });
    askedToExit = true;
  }

  /** Ends it and all that it started, such as chromedriver or xcodebuild. */
  void stop(Time time) {
    askToExit();
    Deadline deadline = Deadline.after(time, EXIT_LIMIT);
    while (id.find().isPresent() && !deadline.passed()) {
      deadline.pause(POLL);
    }
    id.find().ifPresent(ChildProcess::killTree);
    children.forEach(ChildProcess::killTree);
  }

  private boolean answers(Http http) {
    try {
      return hub(http).status(STATUS_LIMIT).isObject();
    } catch (Failure notYet) {
      return false;
    }
  }

  static Path log(Path folder) {
    return folder.resolve("appium.log");
  }

  private static Path copy(String resource, Path folder) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(AppiumProcess.class.getResourceAsStream(resource))) {
      Files.copy(in, folder.resolve(resource), StandardCopyOption.REPLACE_EXISTING);
      return folder.resolve(resource);
    }
  }
}
