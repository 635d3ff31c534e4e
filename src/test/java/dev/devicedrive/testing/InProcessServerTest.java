package dev.devicedrive.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InProcessServerTest {
  @TempDir Path scratch;

  @Test
  void closingEndsItsSessionsAndItsSandbox() {
    ToolResult started;
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      started = server.call("startSession", "{'udid':'sandbox-android'}").ok();
    }

    JsonNode stored = StoredText.json(Path.of(started.field("sessionDir"), "session.json"));
    assertThat(stored.at("/end/deleted").asBoolean(false)).isTrue();
    URI sandbox = URI.create(started.field("liveViewUrl"));
    // A connection alone proves nothing: a process that another test is starting holds a copy of
    // the listening socket for a moment.
    assertThatThrownBy(() -> sandbox.toURL().openStream().close())
        .isInstanceOf(SocketException.class);
  }

  @Test
  void aWaitMovesTheFakeClock() {
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      server.call("startSession", "{'udid':'sandbox-android'}").ok();
      server.call("act", "{'steps':[{'action':'wait','durationMs':20000}]}").ok();

      assertThat(server.time().elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(20));
    }
  }
}
