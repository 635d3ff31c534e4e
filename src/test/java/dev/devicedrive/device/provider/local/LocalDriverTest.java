package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.testing.BackendProcess;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The whole path, from a home with no Appium: real npm, Appium and UiAutomator2 driver, over two
 * fake emulators with a sandbox's phone behind each. It is one test, so that npm installs once.
 */
@Tag("backends")
@EnabledOnOs(OS.LINUX)
class LocalDriverTest {
  /**
   * The capabilities say that the fake has the driver's server already, and that apps need no
   * signing.
   */
  private static final String START =
      """
      {"udid":"One","app":"shop.apk",
       "capabilities":{"skipServerInstallation":true,"skipDeviceInitialization":true,"noSign":true}}""";

  private static final String SHOPPING =
      """
      {"steps":[{"action":"type","target":"Email","text":"shopper@example.com"},
        {"action":"type","target":"Password","secret":"PASSWORD"},
        {"action":"tap","target":"Sign in"},
        {"action":"tap","target":"Add","near":"Trail Backpack"},
        {"action":"expect","target":"Items in cart: 1"}]}""";

  @TempDir Path scratch;
  private FakeMachine machine;
  private final Deque<Runnable> closers = new ArrayDeque<>();

  @AfterEach
  void cleanUp() {
    closers.forEach(Runnable::run);
  }

  @Test
  void itListsInstallsBootsDrivesSavesReplaysOnTwoEmulatorsAndLeavesNoProcess() throws IOException {
    machine = new FakeMachine(scratch);
    closers.push(machine::close);
    List<Sandbox> phones =
        List.of(emulator("One", "emulator-5554"), emulator("Two", "emulator-5556"));
    tools();
    machine.write("../home/.appiumrc.json", "{\"server\":{\"relaxed-security\":true}}");
    Launch launch = machine.launch().env("DEVICE_DRIVE_SECRET_PASSWORD", "correct-horse-battery");
    SampleApps.write(launch.workspace().resolve("shop.apk"), SampleApps.Build.ONE);

    try (ServerProcess server = launch.start()) {
      assertThat(server.call("listDevices").json().findValuesAsString("state"))
          .containsExactly("stopped", "stopped");

      int start = server.send("startSession", START);
      String id = server.await(start).ok().field("sessionId");
      assertThat(server.progress(start).toString()).contains("Installing Appium", "Booting One");
      server.call("act", SHOPPING).ok();
      assertThat(
              server
                  .call(
                      "act",
                      """
          {"steps":[{"action":"raw","method":"POST","path":"/execute/sync",
            "body":{"script":"mobile: shell","args":[{"command":"ls"}]}}]}""")
                  .text())
          .contains("adb_shell");
      assertThat(
              server
                  .readJson("automobile:apps?deviceId=One&type=user")
                  .findValuesAsString("packageName"))
          .contains("dev.devicedrive.shop");
      server.call("control", "{'status':'done','reason':'In the cart.'}").ok();
      server.call("saveTestCase", Map.of("sessionId", id, "name", "cart")).ok();

      JsonNode run =
          server.call("runTestCase", "{'name':'cart','udids':['One','Two']}").ok().json();
      assertThat(run.path("results").valueStream().map(result -> result.path("status").asString()))
          .as(run.toString())
          .containsExactly("passed", "passed");
      server.closeStdin().awaitExit();
    }

    assertThat(phones).allSatisfy(phone -> assertThat(phone.log().actions()).isNotEmpty());
    assertThat(machine.processes()).isEmpty();
    assertThat(machine.running()).isEmpty();
    assertThat(machine.askedAddresses()).containsOnly("127.0.0.1");
  }

  private Sandbox emulator(String avd, String serial) throws IOException {
    Sandbox sandbox =
        Sandbox.start(
            SandboxOptions.from(
                new Settings(
                    Map.of(
                        "DEVICE_DRIVE_SANDBOX_MAX_COMMAND_TIMEOUT",
                        "86400",
                        "DEVICE_DRIVE_SANDBOX_ENDPOINTS",
                        "appium3"),
                    scratch)),
            Time.SYSTEM);
    closers.push(sandbox::close);
    String port = String.valueOf(BackendProcess.freePort());
    Map<String, String> environment = new HashMap<>(machine.fence());
    environment.put("BED_PORTS", String.valueOf(URI.create(sandbox.baseUrl()).getPort()));
    BackendProcess device =
        new BackendProcess(
            machine.root,
            List.of(
                Backends.pinnedNode().toString(),
                FakeMachine.DEVICES.resolve("main.mjs").toString(),
                "android",
                serial,
                sandbox.baseUrl(),
                port),
            environment);
    closers.push(device::close);
    device.await(
        "http://127.0.0.1:" + port + "/status",
        status -> {
          machine.environment.put("BED_TOOLS_PORT", status.path("port").asString());
          return true;
        });
    machine.avd(avd, serial);
    machine.write("avds/" + avd + "/port", machine.environment.get("BED_TOOLS_PORT"));
    return sandbox;
  }

  /**
   * npm alone gets the real home, with its settings and the cache that {@code .ci/backends} has
   * filled.
   */
  private void tools() throws IOException {
    Path bed = FakeMachine.DEVICES.resolve("android/sdk");
    FakeMachine.link(machine.sdk.resolve("build-tools"), bed.resolve("build-tools"));
    FakeMachine.link(machine.bin.resolve("node"), Backends.pinnedNode());
    Settings real = Settings.ofProcess();
    script(
        machine.bin.resolve("npm"),
        "HOME='%s' PATH='%s' NODE_OPTIONS= exec npm --prefer-offline --omit=optional \"$@\""
            .formatted(real.home(), real.get("PATH").orElseThrow()));
    real.environment()
        .forEach(
            (name, value) -> {
              if (name.matches("(?i)npm_config_.*|.*_proxy|NODE_EXTRA_CA_CERTS")) {
                machine.environment.put(name, value);
              }
            });
    machine.environment.putAll(machine.fence());
    machine.environment.putAll(
        Map.of(
            "BED_ADB",
            bed.resolve("platform-tools/adb").toString(),
            "TMPDIR",
            Files.createDirectory(machine.root.resolve("tmp")).toString()));
  }
}
