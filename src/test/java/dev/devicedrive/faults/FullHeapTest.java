package dev.devicedrive.faults;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A heap so small that a reply within the limits fills it, as many sessions fill a larger one. */
class FullHeapTest {
  private static final String START = "{'platformName':'Android'}";
  private static final String DONE = "{'status':'done','reason':'over'}";
  private static final String LARGE =
      android(node("TextView", "text='" + "語".repeat(8_000_000) + "'", 100, 300));

  private final MockHub hub = new MockHub();
  private ServerProcess server;

  @BeforeEach
  void start(@TempDir Path scratch) {
    server = ServerProcess.in(scratch).env(hub.environment()).jvm("-Xmx48m").start();
  }

  @AfterEach
  void stop() {
    server.close();
    hub.close();
  }

  @Test
  void aTapCountsAsDoneThoughItsScreenDoesNotFitAndControlStillEndsTheSession() {
    server.call("startSession", START).ok();
    hub.after("POST .*/click", LARGE);

    ToolResult tap = server.call("act", "{'steps':{'action':'tap','target':'Pay'}}");
    ToolResult look = server.call("screen");
    server.call("control", DONE).ok();

    assertThat(tap.field("done")).as(tap.text()).isEqualTo("1");
    assertThat(look.error()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(look.text()).contains("heap", "-Xmx");
    assertThat(hub.commands("DELETE")).hasSize(1);
  }

  @Test
  void aStartWhoseImageDoesNotFitStillNamesItsSession() {
    hub.on("GET /screenshot", MockHub.value(new byte[24_000_000]));

    ToolResult started = server.call("startSession", START).ok();

    assertThat(started.field("sessionId")).isEqualTo("s1");
    assertThat(started.field("hint")).contains("no image", "heap");
  }

  @Test
  void aStartThatFillsTheHeapElsewhereEndsItsSession() {
    hub.on("POST /url", MockHub.value("x".repeat(30_000_000)));

    ToolResult start =
        server.call("startSession", "{'platformName':'Android','url':'shop://cart'}");

    assertThat(start.error()).as(start.text()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(hub.commands("DELETE")).hasSize(1);
  }
}
