package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Someone else's server as a child process, with its output in a file. */
public final class BackendProcess implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(4);

  private final Process process;
  private final Path log;

  BackendProcess(Path folder, List<String> command) {
    this(folder, command, inherited());
  }

  /** The process gets these variables and no others. */
  public BackendProcess(Path folder, List<String> command, Map<String, String> environment) {
    try {
      log = Files.createTempFile("backend", ".log");
      log.toFile().deleteOnExit();
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  private static Map<String, String> inherited() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.remove("APPIUM_HOME");
    environment.putAll(Map.of("SE_AVOID_STATS", "true", "SE_OFFLINE", "true"));
    return environment;
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The {@code value} of a WebDriver reply. */
  static JsonNode get(String url) {
    try {
      URLConnection connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
      connection.setReadTimeout(60_000);
      try (InputStream body = connection.getInputStream()) {
        return Json.MAPPER.readTree(body).path("value");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns once the status at the URL passes; otherwise stops the process and fails. */
  public void await(String url, Predicate<JsonNode> ready) {
    Instant limit = Instant.now().plus(START_LIMIT);
    String last = "";
    while (!exitsWithin(200) && Instant.now().isBefore(limit)) {
      try {
        JsonNode status = get(url);
        if (ready.test(status)) {
          return;
        }
        last = status.toString();
      } catch (UncheckedIOException e) {
        last = e.toString();
      }
    }
    close();
    throw new AssertionError(url + " never became ready: " + last + "\n" + log());
  }

  /** Returns once the log passes; fails if it never does. */
  public void awaitLog(Predicate<String> passes) {
    Instant limit = Instant.now().plus(START_LIMIT);
    while (!passes.test(log())) {
      if (exitsWithin(20) || Instant.now().isAfter(limit)) {
        throw new AssertionError("The log never showed what was awaited:\n" + log());
      }
    }
  }

  public String log() {
    try {
      return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.isAlive() ? process.descendants().toList() : List.of();
    process.destroy();
    if (!exitsWithin(10_000)) {
      process.destroyForcibly();
    }
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private boolean exitsWithin(long millis) {
    try {
      return process.waitFor(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      process.destroyForcibly();
      return true;
    }
  }
}
