package dev.devicedrive.device.kobiton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** A provider in front of a mock Kobiton, on a clock that moves only when it waits. */
abstract class KobitonFixture {
  final MockKobiton kobiton = new MockKobiton();
  final FakeTime time = new FakeTime();
  final Redactor redactor = new Redactor();
  final List<String> progress = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  Workspace workspace;
  KobitonProvider provider;

  @BeforeEach
  void startProvider() {
    provider = restarted(Map.of());
  }

  @AfterEach
  void stopMock() {
    Thread.interrupted();
    kobiton.close();
  }

  /** The provider of another server in the same workspace. */
  KobitonProvider restarted(Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(kobiton.environment());
    environment.put("HOME", folder.toString());
    environment.putAll(variables);
    Settings settings = new Settings(environment, folder);
    Http http = new Http(settings, time);
    workspace = new Workspace(settings, null);
    return new RealKobitonProvider(
        new Credentials(settings, redactor),
        () -> http,
        workspace,
        redactor,
        time,
        new AiToolName());
  }

  Device device() {
    return provider.devices(Group.ALL).get(0);
  }

  Reservation reserve() {
    return provider.reservations().reserve(device(), 30, "Try the shop");
  }

  Lease start() {
    return start(null, Json.object());
  }

  Lease start(String app) {
    return start(app, Json.object());
  }

  Lease start(String app, ObjectNode capabilities) {
    StartRequest request =
        new StartRequest(
            MockKobiton.UDID,
            null,
            app,
            false,
            null,
            null,
            capabilities,
            "Buy a\nbag",
            false,
            false,
            "claude-code");
    return provider.start(device(), request, progress::add);
  }

  /** A zip archive in the workspace with this one entry. */
  Path archive(String name, String entry, String content) {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write(content.getBytes(StandardCharsets.UTF_8));
      return folder.resolve(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path apk() {
    return archive("demo.apk", "AndroidManifest.xml", "one");
  }

  /** The reply of a call that must fail with this code. */
  static ObjectNode failure(String code, ThrowingCallable call) {
    Failure failure = catchThrowableOfType(Failure.class, call);
    assertThat(failure).as("the failure").isNotNull();
    assertThat(failure.code().name()).as(failure.getMessage()).isEqualTo(code);
    return failure.toJson();
  }

  static String message(String code, ThrowingCallable call) {
    return failure(code, call).path("message").asString();
  }
}
