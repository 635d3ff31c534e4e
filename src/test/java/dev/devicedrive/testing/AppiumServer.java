package dev.devicedrive.testing;

import java.util.List;

/** Real Appium on a free loopback port, with the fake and Chromium drivers. */
public final class AppiumServer implements AutoCloseable {
  private final BackendProcess process;
  private final String url;

  private AppiumServer(BackendProcess process, String url) {
    this.process = process;
    this.url = url;
  }

  public static AppiumServer start() {
    int port = BackendProcess.freePort();
    BackendProcess process =
        new BackendProcess(
            Backends.installed("appium"),
            List.of(
                Backends.node().toString(),
                "node_modules/appium/index.js",
                "--address=127.0.0.1",
                "--port=" + port,
                "--log-no-colors",
                "--allow-insecure=*:session_discovery"));
    String url = "http://127.0.0.1:" + port;
    process.await(url + "/status", status -> status.path("ready").asBoolean(false));
    return new AppiumServer(process, url);
  }

  /** The base URL, with no final slash. */
  public String url() {
    return url;
  }

  /** The ids of the open sessions, which shows a leaked one. */
  public List<String> sessions() {
    return BackendProcess.get(url + "/appium/sessions")
        .valueStream()
        .map(session -> session.path("id").asString())
        .toList();
  }

  /** Everything that the server has logged, request bodies included. */
  public String log() {
    return process.log();
  }

  @Override
  public void close() {
    process.close();
  }
}
