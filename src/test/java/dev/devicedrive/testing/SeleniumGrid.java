package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A real Selenium Grid on free loopback ports, whose nodes relay to WebDriver servers. */
public final class SeleniumGrid implements AutoCloseable {
  private static final String QUEUE = "[sessionqueue]\nsession-request-timeout = 120\n";

  private final int port = BackendProcess.freePort();
  private final List<BackendProcess> processes = new ArrayList<>();

  /** One node: the server that it relays to, and one slot for each stereotype. */
  public record Relay(String url, List<JsonNode> stereotypes) {
    public Relay(String url, JsonNode... stereotypes) {
      this(url, List.of(stereotypes));
    }

    private String toml() {
      String configs =
          stereotypes.stream()
              .map(stereotype -> "\"1\", " + Json.quote(Json.compact(stereotype)))
              .collect(Collectors.joining(", "));
      return """
          [node]
          detect-drivers = false
          override-max-sessions = true
          max-sessions = %d
          [relay]
          url = "%s"
          status-endpoint = "/status"
          configs = [%s]
          """
          .formatted(stereotypes.size(), url, configs);
    }
  }

  private SeleniumGrid() {}

  /** One process that is both hub and node. */
  public static SeleniumGrid standalone(Relay relay) {
    SeleniumGrid grid = new SeleniumGrid();
    grid.launch("standalone", grid.port, QUEUE + relay.toml());
    return grid.awaitNodes(1);
  }

  /** A hub, and a node process for each relay. */
  public static SeleniumGrid hub(Relay... nodes) {
    SeleniumGrid grid = new SeleniumGrid();
    String events =
        "[events]\npublish = \"tcp://127.0.0.1:%d\"\nsubscribe = \"tcp://127.0.0.1:%d\"\n"
            .formatted(BackendProcess.freePort(), BackendProcess.freePort());
    grid.launch("hub", grid.port, QUEUE + events).await(grid.url() + "/status", status -> true);
    for (Relay node : nodes) {
      grid.launch("node", BackendProcess.freePort(), events + node.toml());
    }
    return grid.awaitNodes(nodes.length);
  }

  /** The base URL, with no final slash. */
  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** The {@code value} of the Grid's status, with its nodes and their slots. */
  public JsonNode status() {
    return BackendProcess.get(url() + "/status");
  }

  public String log() {
    return processes.stream().map(BackendProcess::log).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    processes.forEach(BackendProcess::close);
  }

  private BackendProcess launch(String role, int listen, String toml) {
    try {
      Path config = Files.createTempFile("grid", ".toml");
      config.toFile().deleteOnExit();
      Files.writeString(
          config, "[server]\nhost = \"127.0.0.1\"\nport = %d\n%s".formatted(listen, toml));
      BackendProcess process =
          new BackendProcess(
              Backends.installed("grid"),
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Xmx256m",
                  "-cp",
                  "lib/*",
                  "org.openqa.selenium.grid.Bootstrap",
                  role,
                  "--config",
                  config.toString(),
                  "--tracing",
                  "false"));
      processes.add(process);
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SeleniumGrid awaitNodes(int count) {
    try {
      processes.get(0).await(url() + "/status", status -> nodesUp(status) == count);
      return this;
    } catch (AssertionError e) {
      close();
      throw new AssertionError(log(), e);
    }
  }

  private static long nodesUp(JsonNode status) {
    return status
        .path("nodes")
        .valueStream()
        .filter(node -> node.path("availability").asString("").equals("UP"))
        .count();
  }
}
