package dev.devicedrive.testing;

import java.nio.file.Path;
import java.util.List;

/** A real chromedriver on a free loopback port. Closing it also ends its browsers. */
public final class Chromedriver implements AutoCloseable {
  private final int port = BackendProcess.freePort();
  private final BackendProcess process =
      new BackendProcess(
          Path.of(System.getProperty("java.io.tmpdir")),
          List.of(Backends.chromedriver().toString(), "--port=" + port));

  public Chromedriver() {
    process.await(url() + "/status", status -> status.path("ready").asBoolean(false));
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    process.close();
  }
}
