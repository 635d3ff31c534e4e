package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.request;
import static dev.devicedrive.device.provider.StartRequests.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The lives of Appium and of booted devices, with a small stand-in as the user's own Appium. */
@Tag("backends")
@Timeout(180)
@EnabledOnOs(OS.LINUX)
class LocalSessionsTest {
  @TempDir Path scratch;
  private FakeMachine machine;

  @AfterEach
  void cleanUp() {
    machine.close();
  }

  private final List<String> progress = new CopyOnWriteArrayList<>();

  @BeforeEach
  void plugIn() throws IOException {
    machine = new FakeMachine(Files.createDirectory(scratch.resolve("with space")));
    machine.runningAvd("Pixel_8", "emulator-5554");
    machine.avd("Tablet", "emulator-5556");
    machine.ownAppium();
  }

  @Test
  void onlyADeviceThatWeBootedIsShutDownAndNotBeforeTheServerStops() {
    try (Fleet fleet = fleet()) {
      Lease theirs = start(fleet, "{'udid':'emulator-5554'}");
      Lease ours = start(fleet, "{'udid':'Tablet'}");
      assertThat(ours.handle().device().udid()).isEqualTo("emulator-5556");
      assertThat(progress).contains("Booting Tablet");
      end(theirs);
      end(ours);
      end(start(fleet, "{'udid':'Tablet'}"));
      assertThat(machine.calls()).filteredOn(call -> call.startsWith("emulator -avd")).hasSize(1);
    }
    assertThat(machine.running()).containsExactly("emulator-5554");
    assertThat(machine.calls())
        .filteredOn(call -> call.endsWith("emu kill"))
        .containsExactly("adb -s emulator-5556 emu kill");
    assertThat(machine.root.resolve("home/.cache/device-drive/local").toFile().list())
        .as("nothing was installed")
        .containsExactly("devices");
  }

  @Test
  void aDeviceThatTheUserRestartedStaysUpAndOneThatAnotherServerUsesIsLeftToIt() throws Exception {
    machine.avd("Fold", "emulator-5558");
    try (Fleet other = fleet()) {
      Lease theirs;
      try (Fleet fleet = fleet()) {
        end(start(fleet, "{'udid':'Tablet'}"));
        end(start(fleet, "{'udid':'Fold'}"));
        theirs = start(other, "{'udid':'Tablet'}");
        ProcessHandle fold =
            ProcessHandle.of(
                    Long.parseLong(
                        Files.readString(machine.state.resolve("avds/Fold/pid")).strip()))
                .orElseThrow();
        fold.destroy();
        fold.onExit().get();
        machine.runningAvd("Fold", "emulator-5558");
      }
      assertThat(machine.calls()).noneMatch(call -> call.endsWith("emu kill"));
      end(theirs);
    }
    assertThat(machine.running()).containsExactlyInAnyOrder("emulator-5554", "emulator-5558");
  }

  @Test
  void anIdleEmulatorIsShutDownByALaterServerOnlyOnceItsOwnIsKilled() {
    try (ServerProcess killed = machine.launch().start()) {
      killed.call("startSession", "{'udid':'Tablet'}").ok();
      killed.call("control", "{'status':'done','reason':'Seen.'}").ok();
      listAndStop();
      assertThat(machine.running()).contains("emulator-5556");
      killed.sigkill();
      killed.awaitExit();
      listAndStop();
      assertThat(machine.running()).containsExactly("emulator-5554");
    }
  }

  @Test
  void anEmulatorWhoseServerWasKilledBeforeAdbSawItIsShutDownButNotUnderASession()
      throws IOException {
    machine.write("avds/Tablet/slow", "");
    try (ServerProcess killed = machine.launch().start()) {
      killed.send("startSession", "{'udid':'Tablet'}");
      await(
          () ->
              machine.calls().stream()
                  .dropWhile(call -> !call.startsWith("emulator -avd"))
                  .anyMatch("adb devices -l"::equals));
      killed.sigkill();
      killed.awaitExit();
      Files.delete(machine.state.resolve("avds/Tablet/slow"));
      await(() -> machine.running().contains("emulator-5556"));
      try (Fleet fleet = fleet()) {
        Lease lease = start(fleet, "{'udid':'Tablet'}");
        listAndStop();
        assertThat(machine.running()).contains("emulator-5556");
        end(lease);
      }
      assertThat(machine.running()).containsExactly("emulator-5554");
    }
  }

  @Test
  void anEmulatorThatItsUserBootedAfterTheListingIsNeitherBootedAgainNorShutDown()
      throws IOException {
    try (LocalProvider provider = machine.provider(Duration.ofMinutes(1))) {
      Device stopped = provider.devices(DeviceProvider.Group.ALL).get(1);
      machine.runningAvd("Tablet", "emulator-5556");
      Lease lease = provider.start(stopped, request("{'udid':'Tablet'}"), progress::add);
      assertThat(lease.handle().device().udid()).isEqualTo("emulator-5556");
      end(lease);
    }
    assertThat(machine.calls()).noneMatch(call -> call.matches("emulator -avd.*|.*emu kill"));
  }

  @Test
  void aSimulatorsStartSaysWhyThereIsNoVideoAndGoesOn() throws IOException {
    machine.xcode();
    try (InProcessServer server = machine.launch().startInProcess()) {
      assertThat(
              server
                  .call("startSession", Map.of("udid", FakeMachine.SIMULATOR, "video", true))
                  .ok()
                  .text())
          .contains("No video is recorded", "mjpegServerPort");
    }
  }

  @Test
  void appiumReachesLoopbackWithoutTheUsersProxy() {
    machine.environment.put("NO_PROXY", "intranet.example");
    try (Fleet fleet = fleet()) {
      end(start(fleet, "{'udid':'Pixel_8'}"));
    }
    assertThat(machine.sessions().get(0).path("noProxy").asString())
        .isEqualTo("intranet.example,127.0.0.1,localhost");
  }

  @Test
  void aSignalLetsAppiumPutThePhonesSettingsBackFirst() throws IOException {
    machine.write("night", "no");
    try (ServerProcess server = machine.launch().start()) {
      server.call("startSession", "{'udid':'Pixel_8','locale':'de-DE'}").ok();
      server.call("act", "{'steps':[{'action':'setAppearance','text':'dark'}]}").ok();
      server.sigterm().awaitExit();
    }
    assertThat(machine.state.resolve("night")).hasContent("no");
    assertThat(Json.tree(machine.sessions()).findValuesAsString("appium:language"))
        .containsExactly("de");
  }

  @Test
  void everyPortIsOnLoopbackAndEachSessionsOwn() throws IOException {
    machine.xcode();
    try (Fleet fleet = fleet()) {
      Stream.of("emulator-5554", "Tablet", FakeMachine.SIMULATOR)
          .map(udid -> start(fleet, "{'udid':'" + udid + "'}"))
          .toList()
          .forEach(LocalSessionsTest::end);
      fails(
          ErrorCode.BAD_INPUT,
          () ->
              start(
                  fleet,
                  "{'udid':'" + FakeMachine.SIMULATOR + "','capabilities':{'wdaBindingIP':'::'}}"));
    }
    assertThat(machine.askedAddresses()).hasSize(9).containsOnly("127.0.0.1");
    JsonNode all = Json.tree(machine.sessions());
    assertThat(all.findValuesAsString("appium:systemPort")).hasSize(2).doesNotHaveDuplicates();
    assertThat(all.findValues("args").toString())
        .doesNotContain("insecure", "relaxed")
        .contains("--config=");
    JsonNode simulator = all.get(2);
    assertThat(simulator.at("/capabilities/appium:wdaBindingIP").asString()).isEqualTo("127.0.0.1");
    assertThat(simulator.path("args").toString())
        .contains(
            "--use-drivers=xcuitest",
            "--port=" + simulator.at("/capabilities/appium:mjpegServerPort"));
    assertThat(machine.calls())
        .containsSubsequence(
            "xcrun simctl boot " + FakeMachine.SIMULATOR,
            "xcrun simctl shutdown " + FakeMachine.SIMULATOR);
  }

  @Test
  void aDeviceWithASessionIsRefusedUnderEveryIdThatItHas() throws IOException {
    machine.phone("R58M", "device");
    machine.phone("127.0.0.1:5555", "device");
    machine.write("running/127.0.0.1:5555/ro.serialno", "R58M\n");
    try (Fleet fleet = fleet();
        Fleet other = fleet()) {
      Lease emulator = start(fleet, "{'platformName':'Android'}");
      Lease phone = start(fleet, "{'udid':'R58M'}");
      for (String id : List.of("emulator-5554", "Pixel_8", "R58M", "127.0.0.1:5555")) {
        assertThat(
                fails(ErrorCode.DEVICE_UNAVAILABLE, () -> start(other, "{'udid':'" + id + "'}"))
                    .details()
                    .path("cause")
                    .asString())
            .isEqualTo("in_use");
      }
      assertThat(other.device("Pixel_8").state()).isEqualTo(Device.State.IN_USE);
      end(emulator);
      end(phone);
      end(start(other, "{'udid':'Pixel_8'}"));
    }
    try (Stream<Path> files = Files.walk(machine.root.resolve("home/.cache"))) {
      assertThat(files)
          .noneMatch(file -> file.endsWith("appium.log") || file.endsWith("claim.json"));
    }
  }

  @Test
  void aFailedStartSaysWhyAndLeavesNoProcess() throws IOException {
    machine.write(
        "avds/Tablet/broken", "ERROR | x86_64 emulation currently requires hardware acceleration!");
    try (Fleet fleet = fleet()) {
      assertThat(fails(ErrorCode.DEVICE_UNAVAILABLE, () -> start(fleet, "{'udid':'Tablet'}")))
          .hasMessageContaining("hardware acceleration");
      assertThat(
              fails(
                  ErrorCode.UPSTREAM_ERROR,
                  () -> start(fleet, "{'udid':'Pixel_8','capabilities':{'refuse':true}}")))
          .hasMessageContaining("The device said no");
      script(machine.bin.resolve("appium"), "echo 'Cannot find module'; exit 1");
      assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> start(fleet, "{'udid':'Pixel_8'}")))
          .hasMessageContaining("Cannot find module");
      assertThat(machine.processes()).isEmpty();
      assertThat(fleet.list(DeviceProvider.Group.ALL).devices()).allMatch(Device::isFree);
    }
  }

  @Test
  void aStartThatIsCancelledWhileItBootsShutsTheEmulatorDown() throws IOException {
    machine.write("avds/Tablet/sys.boot_completed", "\n");
    try (Fleet fleet = fleet()) {
      FutureTask<Lease> starting = new FutureTask<>(() -> start(fleet, "{'udid':'Tablet'}"));
      Thread call = new Thread(starting);
      call.start();
      await(() -> machine.calls().stream().anyMatch(line -> line.endsWith("sys.boot_completed")));
      call.interrupt();
      assertThatThrownBy(starting::get).hasCauseInstanceOf(Cancelled.class);
      assertThat(machine.running()).containsExactly("emulator-5554");
    }
  }

  @Test
  void anAppiumWithoutTheDriverIsPassedOverAndOursIsInstalledOnceUnderALock() throws IOException {
    script(machine.bin.resolve("appium"), "echo '{}'");
    FakeMachine.link(machine.bin.resolve("node"), Backends.pinnedNode());
    script(machine.bin.resolve("npm"), "echo 'npm error network' >&2; exit 1");
    assertThat(
            fails(
                ErrorCode.UPSTREAM_ERROR,
                () -> machine.provider(Duration.ofMinutes(1)).install(progress::add)))
        .hasMessageContaining("npm error network");

    script(
        machine.bin.resolve("npm"),
        """
        PATH=/usr/bin:/bin
        echo "npm $*" >>"$FAKE_MACHINE/calls"
        mkdir -p "$3/node_modules/appium" && cp '%s' "$3/node_modules/appium/index.js"
        """
            .formatted(FakeMachine.DEVICES.resolve("local/appium.cjs")));
    List<Finished> setups =
        Concurrently.map(List.of(1, 2), each -> machine.launch().run("setup", "local"));

    assertThat(setups)
        .allSatisfy(
            setup ->
                assertThat(setup.stdout())
                    .as(setup.stderr())
                    .contains("Appium 3.9.0 with UiAutomator2"));
    try (Fleet fleet = fleet()) {
      end(start(fleet, "{'udid':'Pixel_8'}"));
    }
    assertThat(machine.calls())
        .filteredOn(call -> call.startsWith("npm"))
        .singleElement()
        .asString()
        .contains("--ignore-scripts", "appium@3.9.0");
  }

  @Test
  void theUsersOwnAppium4AcceptsHowWeStartIt() throws IOException {
    Path home = Backends.installed("drivers4");
    script(
        machine.bin.resolve("appium"),
        "exec '%s' '%s' \"$@\""
            .formatted(Backends.pinnedNode(), home.resolve("node_modules/appium/index.js")));
    machine.environment.put("APPIUM_HOME", home.toString());
    try (Fleet fleet = fleet()) {
      // Only a running Appium with the driver loaded knows this rule, which spares the test a
      // device.
      assertThatThrownBy(() -> start(fleet, "{'udid':'Pixel_8','capabilities':{'skipUnlock':7}}"))
          .hasMessageContaining("'skipUnlock' must be of type boolean");
    }
  }

  @Test
  void whatASigkillLeftIsTakenUpOrRemoved() throws IOException {
    machine.phone("R58M", "device");
    String id;
    try (ServerProcess killed = machine.launch().start()) {
      id = killed.call("startSession", "{'udid':'Pixel_8'}").ok().field("sessionId");
      killed.call("startSession", "{'udid':'R58M'}").ok();
      killed.call("startSession", "{'udid':'Tablet'}").ok();
      killed.sigkill();
      killed.awaitExit();
      assertThat(appiums()).isEqualTo(3);
      try (ServerProcess next = machine.launch().start()) {
        assertThat(next.call("screen", Map.of("sessionId", id)).ok().text()).contains("Hello");
        next.call("startSession", "{'udid':'R58M'}").ok();
        assertThat(appiums()).isEqualTo(3);
        next.sigterm();
        next.awaitExit();
        assertThat(machine.processes()).isEmpty();
      }
    }
  }

  @Test
  void aKeepAliveSessionHoldsItsDeviceUntilALaterServerEndsIt() {
    String id;
    try (ServerProcess first = machine.launch().start()) {
      id = first.call("startSession", "{'udid':'Tablet','keepAlive':true}").ok().field("sessionId");
      first.sigterm();
      first.awaitExit();
      try (ServerProcess next = machine.launch().start()) {
        assertThat(next.call("startSession", "{'udid':'Tablet'}").field("heldBy")).isEqualTo(id);
        next.call("control", Map.of("sessionId", id, "status", "done", "reason", "Seen.")).ok();
        next.sigterm();
        next.awaitExit();
        assertThat(machine.processes()).isEmpty();
      }
    }
  }

  @Test
  void anAppiumThatNoServerTakesUpExitsWhenItsSessionHasTimedOut() throws Exception {
    try (Fleet fleet = fleet()) {
      Lease lease = start(fleet, "{'udid':'Pixel_8'}");
      ProcessHandle appium =
          ProcessHandle.of(machine.sessions().get(0).path("pid").asLong()).orElseThrow();
      Path claim =
          machine
              .root
              .resolve("home/.cache/device-drive/local/devices")
              .toFile()
              .listFiles()[0]
              .toPath()
              .resolve("claim.json");
      Files.writeString(
          claim,
          Files.readString(claim)
              .replace("\"idleSeconds\":1860", "\"idleSeconds\":0.2")
              .replace("\"pid\":" + ProcessHandle.current().pid(), "\"pid\":2147483647"));
      lease.wire().delete();
      assertThat(appium.onExit().get().isAlive()).isFalse();
      lease.release(true, false);
    }
  }

  private void listAndStop() {
    try (Fleet fleet = fleet()) {
      fleet.list(DeviceProvider.Group.ALL);
    }
  }

  private long appiums() {
    return machine.processes().stream().filter(line -> line.contains("appium.cjs")).count();
  }

  private Fleet fleet() {
    return new Fleet(
        List.of(machine.provider(Duration.ofMinutes(1))),
        new Settings(Map.of(), scratch),
        new Redactor(),
        handle -> {});
  }

  private Lease start(Fleet fleet, String arguments) {
    return fleet.start(request(arguments), progress::add);
  }

  private static void end(Lease lease) {
    lease.wire().delete();
    lease.release(true, false);
  }

  private static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Time.SYSTEM.sleep(Duration.ofMillis(20));
    }
  }
}
