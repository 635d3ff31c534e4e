package dev.devicedrive.insight.inspect;

import dev.devicedrive.testing.ServerClient;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one server and its mock phone, whose answers are reset before each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnMockPhone {
  @AutoClose MockPhone phone;
  ServerClient server;

  abstract String platform();

  @BeforeAll
  void start(@TempDir Path scratch) {
    phone = new MockPhone(scratch, platform());
    server = phone.server();
  }

  @BeforeEach
  void reset() {
    phone.reset();
  }
}
