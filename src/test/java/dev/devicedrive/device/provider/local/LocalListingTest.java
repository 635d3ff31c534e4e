package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Folders;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.PartialInventory;
import dev.devicedrive.testing.BackendProcess;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Finding the tools, listing their devices, {@code doctor}, and what is refused before any Appium
 * runs.
 */
@EnabledOnOs(OS.LINUX)
class LocalListingTest {
  @TempDir Path scratch;
  private FakeMachine machine;

  @AfterEach
  void cleanUp() {
    machine.close();
  }

  @BeforeEach
  void plugIn() throws IOException {
    machine = new FakeMachine(scratch);
    machine.runningAvd("Pixel_8", "emulator-5554");
    machine.avd("Tablet", "emulator-5556");
    machine.phone("R58M", "device usb:1-1 model:SM_S921B");
    machine.phone("LOCKED", "unauthorized usb:1-2");
  }

  @Test
  void withNothingConfiguredEveryDeviceIsListedAndNothingIsStarted() throws IOException {
    machine.xcode();
    script(machine.bin.resolve("appium"), "echo appium >>\"$FAKE_MACHINE/calls\"");
    JsonNode reply = call("listDevices", "{}").ok().json();

    assertThat(reply.path("devices").valueStream().map(LocalListingTest::line))
        .containsExactly(
            "emulator-5554 Pixel_8 14 available",
            "R58M SM S921B 14 available",
            "Tablet Tablet 14 stopped",
            "sandbox-android",
            FakeMachine.SIMULATOR + " iPhone 15 17.5 stopped",
            "sandbox-ios");
    assertThat(reply.at("/devices/1/physical").asBoolean()).isTrue();
    assertThat(reply.at("/devices/2/available").asBoolean()).isTrue();
    assertThat(line(reply.at("/notReady/0"))).isEqualTo("LOCKED LOCKED  unauthorized");
    assertThat(reply.at("/notReady/0/fix").asString()).contains("Allow USB debugging");
    assertThat(machine.calls())
        .noneMatch(call -> call.matches("appium|emulator -avd.*|xcrun simctl boot.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ANDROID_HOME", "ANDROID_SDK_ROOT", "PATH", "Library/Android/sdk"})
  void theSdkIsFoundWhereverItIs(String place) throws IOException {
    Path moved = machine.root.resolve(place.startsWith("Library") ? "home/" + place : "my sdk");
    Files.createDirectories(moved.getParent());
    Files.move(machine.sdk, moved);
    if (place.equals("PATH")) {
      Path adb = moved.resolve("platform-tools/adb");
      Files.copy(adb.toRealPath(), adb, StandardCopyOption.REPLACE_EXISTING);
      FakeMachine.link(machine.bin.resolve("adb"), adb);
    } else if (place.startsWith("ANDROID")) {
      machine.environment.put(place, moved.toString());
    }
    assertThat(call("listDevices", "{}").json().findValuesAsString("udid"))
        .contains("emulator-5554", "Tablet");
  }

  @Test
  void aVariableThatTheHostLeftUnexpandedReachesNoTool() throws IOException {
    machine.environment.put("DEVELOPER_DIR", "$DEVELOPER_DIR");
    script(machine.bin.resolve("xcrun"), "echo \"dir=${DEVELOPER_DIR-unset}\" >&2; exit 1");
    assertThat(call("listDevices", "{}").json().at("/errors/0/message").asString())
        .contains("dir=unset");
  }

  @Test
  void aMacWithoutXcodeListsAndroidWithNoError() throws IOException {
    FakeMachine.link(machine.bin.resolve("xcrun"), FakeMachine.DEVICES.resolve("local/xcrun"));
    assertThat(call("listDevices", "{}").json().propertyNames())
        .containsExactly("devices", "total", "notReady");
  }

  @Test
  void aToolOrPhoneThatHangsIsKilledAndTheOtherDevicesAreStillListed() throws IOException {
    machine.xcode();
    machine.write("devicectl.hangs", "");
    machine.write("running/R58M/hangs", "");
    LocalProvider provider = machine.provider(Duration.ofSeconds(2));

    PartialInventory partial =
        (PartialInventory)
            fails(ErrorCode.TIMEOUT, () -> provider.devices(DeviceProvider.Group.ALL));

    assertThat(partial).hasMessageContaining("xcrun did not answer");
    assertThat(partial.devices())
        .extracting(Device::udid)
        .contains("emulator-5554", "R58M", FakeMachine.SIMULATOR);
    assertThat(machine.processes()).isEmpty();
  }

  @Test
  void aToolThatFailsIsAnErrorBesideTheOthersDevices() throws IOException {
    machine.xcode();
    Files.delete(machine.sdk.resolve("platform-tools/adb"));
    script(
        machine.sdk.resolve("platform-tools/adb"), "echo 'cannot connect to daemon' >&2; exit 1");
    JsonNode reply = call("listDevices", "{}").ok().json();
    assertThat(reply.findValuesAsString("udid"))
        .contains(FakeMachine.SIMULATOR)
        .doesNotContain("Pixel_8");
    assertThat(reply.at("/errors/0/message").asString()).contains("cannot connect to daemon");
    assertThat(call("startSession", "{'platformName':'Android'}").text())
        .contains("No device was chosen.", "cannot connect to daemon");
  }

  @Test
  void aPhoneIsNeverChosenWithoutItsUdid() throws IOException {
    Files.delete(machine.state.resolve("running/emulator-5554"));
    Folders.delete(machine.state.resolve("avds"));
    Files.createDirectory(machine.state.resolve("avds"));
    ToolResult refused =
        call("startSession", "{'platformName':'Android','capabilities':{'deviceName':'SM S921B'}}");
    assertThat(refused.field("message")).isEqualTo("No device was chosen.");
    assertThat(refused.json().at("/devices/0/udid").asString()).isEqualTo("R58M");
  }

  @Test
  void anUnauthorisedPhoneIsRefusedWithItsFix() {
    ToolResult refused = call("startSession", "{'udid':'LOCKED'}");
    assertThat(refused.error()).isEqualTo("DEVICE_UNAVAILABLE");
    assertThat(refused.field("next")).contains("Allow USB debugging");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'avd':'Pixel_8'",
        "'udid':'R58M'",
        "'remoteAdbHost':'127.0.0.1'",
        "'appium:options':{'adbListenAllNetwork':true}",
        "'chromedriverArgs':['--allowed-ips=']",
        "'automationName':'Espresso'",
        "'app':'missing.apk'"
      })
  void capabilitiesThatLeaveTheDeviceOrOpenAPortAreRefusedBeforeAnyBoot(String capability) {
    assertThat(
            call("startSession", "{'udid':'Tablet','capabilities':{" + capability + "}}").error())
        .isEqualTo("BAD_INPUT");
    assertThat(machine.running()).doesNotContain("emulator-5556");
  }

  @Test
  void withNoNodeOrAnOldOneItSaysWhatToInstallAndBootsNothing() throws IOException {
    assertThat(call("startSession", "{'udid':'Tablet'}").text())
        .contains("UNSUPPORTED", "node is not on PATH", "Install Node.js 22");
    script(machine.bin.resolve("node"), "echo v18.20.4");
    assertThat(call("startSession", "{'udid':'Tablet'}").text())
        .contains("v18.20.4", "Install Node.js 22");
    assertThat(machine.running()).doesNotContain("emulator-5556");
  }

  @Test
  void aDeviceThatAnotherAppiumDrivesIsInUseButAStaleForwardIsNot() throws IOException {
    try (MockKobiton server = new MockKobiton()) {
      server.on("GET /status", "{'value':{'ready':true}}");
      machine.write(
          "forwards",
          "emulator-5554 tcp:%d tcp:6790\nR58M tcp:%d tcp:6790\n"
              .formatted(URI.create(server.url()).getPort(), BackendProcess.freePort()));
      assertThat(call("startSession", "{'udid':'Pixel_8'}").text())
          .contains("DEVICE_UNAVAILABLE", "another Appium");
      assertThat(call("getDeviceStatus", "{'udid':'R58M'}").field("state")).isEqualTo("available");
    }
  }

  @Test
  void aDeviceThatIsDrivenUnderOneIdIsInUseUnderItsOthers() throws IOException {
    for (Map.Entry<String, String> alias :
        Map.of(
                "adb-R58M-a1._adb-tls-connect._tcp",
                "R58M",
                "localhost:5555",
                "EMULATOR34X1",
                "localhost:6555",
                "EMULATOR34X1")
            .entrySet()) {
      machine.phone(alias.getKey(), "device");
      machine.write("running/" + alias.getKey() + "/ro.serialno", alias.getValue() + "\r\n");
    }
    try (MockKobiton server = new MockKobiton()) {
      server.on("GET /status", "{'value':{'ready':true}}");
      machine.write(
          "forwards",
          "localhost:5555 tcp:%1$d tcp:6790\r\nR58M tcp:%1$d tcp:6790\r\n"
              .formatted(URI.create(server.url()).getPort()));
      assertThat(machine.provider(Duration.ofMinutes(1)).devices(DeviceProvider.Group.ALL))
          .filteredOn(Device::isFree)
          .extracting(Device::udid)
          .containsExactly("localhost:6555", "Tablet");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'app':'kobiton-store:7'",
        "'app':'bs://a1'",
        "'capabilities':{'kobiton:deviceGroup':'KOBITON'}"
      })
  void aStartThatIsMeantForACloudIsGivenNoEmulator(String argument) {
    assertThat(call("startSession", "{'platformName':'Android'," + argument + "}").field("message"))
        .isEqualTo("No device was chosen.");
  }

  @Test
  void besideTheUsersOwnWebDriverServerNoEmulatorIsChosen() {
    try (MockKobiton server = new MockKobiton()) {
      server.on("GET /status", "{'value':{'ready':true}}");
      machine.environment.put("DEVICE_DRIVE_WEBDRIVER_URL", server.url());
      assertThat(call("startSession", "{'app':'http://127.0.0.1/shop.apk'}").field("message"))
          .isEqualTo("No device was chosen.");
    }
  }

  @Test
  void theNodeThatCountsIsTheOneThatAVersionManagerGivesWhereAppiumRuns() throws IOException {
    script(
        machine.bin.resolve("node"), "[ \"$PWD\" = \"$HOME\" ] && echo v22.12.0 || echo v18.20.4");
    assertThat(call("startSession", "{'udid':'Tablet'}").text())
        .contains("npm, which is not on PATH");
  }

  @Test
  void theUsersOwnWebDriverServerStillGetsARunningDevicesUdid() {
    try (MockKobiton server = new MockKobiton()) {
      server.on("GET /status", "{'value':{'ready':true}}");
      server.on("POST /session", MockKobiton.refusal(400, "answered by their server"));
      machine.environment.put("DEVICE_DRIVE_WEBDRIVER_URL", server.url());
      assertThat(call("startSession", "{'udid':'emulator-5554','platformName':'Android'}").text())
          .contains("answered by their server");
      assertThat(call("startSession", "{'udid':'Pixel_8'}").text()).contains("node is not on PATH");
    }
  }

  @Test
  void aScriptAsksForAStoppedEmulatorByAvdAndForARunningOneByUdid() {
    JsonNode stopped =
        call("reconcileCapabilities", "{'udid':'Tablet','capabilities':{'udid':'old'}}")
            .json()
            .path("capabilities");
    assertThat(stopped.path("appium:avd").asString()).isEqualTo("Tablet");
    assertThat(stopped.has("udid")).isFalse();
    JsonNode running =
        call("reconcileCapabilities", "{'udid':'Pixel_8','capabilities':{'avd':'Tablet'}}")
            .json()
            .path("capabilities");
    assertThat(running.path("appium:udid").asString()).isEqualTo("emulator-5554");
    assertThat(running.has("avd")).isFalse();
  }

  @Test
  void doctorChecksEachPartWithItsFix() throws IOException {
    machine.xcode();
    Finished doctor = machine.launch().runInProcess("doctor");
    assertThat(doctor.exitCode()).isOne();
    assertThat(doctor.stdout())
        .containsPattern("ok +adb .* 3 ")
        .containsPattern("ok +emulator .*2")
        .containsPattern("FAIL +build-tools .*Fix: .*sdkmanager")
        .containsPattern("ok +xcode .*1")
        .containsPattern("FAIL +appium .*Fix: Install Node")
        .containsPattern("FAIL +device +\"LOCKED\".*Fix: Unlock")
        .containsPattern("ok +local +4 of 5");
    assertThat(machine.root.resolve("home/.cache")).doesNotExist();
  }

  @Test
  void whileTheProviderIsOffNoToolIsRun() throws IOException {
    machine.xcode();
    machine.environment.put("DEVICE_DRIVE_PROVIDERS", "sandbox");
    call("listDevices", "{}").ok();
    assertThat(machine.launch().runInProcess("doctor").stdout()).containsPattern("off +local ");
    assertThat(machine.calls()).isEmpty();
  }

  @Test
  void noOtherTestCanSwitchTheProviderOnWithThisMachinesTools() {
    for (Launch launch :
        List.of(
            ServerProcess.in(scratch).unset("DEVICE_DRIVE_PROVIDERS"),
            ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "sandbox,local"))) {
      assertThatThrownBy(launch::command).hasMessageContaining("real adb");
      assertThatThrownBy(launch::startInProcess).hasMessageContaining("real adb");
    }
    assertThat(AndroidSdk.find(new Settings(Map.of(), scratch))).isEmpty();
  }

  private ToolResult call(String tool, String arguments) {
    try (InProcessServer server = machine.launch().startInProcess()) {
      return server.call(tool, arguments);
    }
  }

  private static String line(JsonNode device) {
    return Stream.of("udid", "deviceName", "platformVersion", "state")
        .limit(device.has("simulated") ? 1 : 4)
        .map(field -> device.path(field).asString())
        .collect(Collectors.joining(" "));
  }
}
