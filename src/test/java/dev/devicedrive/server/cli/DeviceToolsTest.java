package dev.devicedrive.server.cli;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.testing.MockKobiton.device;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.StartRequests;
import dev.devicedrive.server.mcp.ToolCall;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The device tools as they are wired, on a mock of Kobiton. */
class DeviceToolsTest {
  @TempDir Path scratch;
  @AutoClose private final MockKobiton cloud = new MockKobiton();
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void configure() {
    environment.put("HOME", scratch.toString());
    environment.put("PATH", scratch.resolve("bin").toString());
    environment.putAll(cloud.environment());
    cloud.devices(
        device(501, MockKobiton.UDID, "Pixel 8", true, false),
        device(502, "B", "Pixel 8 Pro", true, false),
        device(503, "C", "Galaxy S24", true, true),
        device(504, "D", "Galaxy S23", false, false));
  }

  @Test
  void freeDevicesAreListedAPageAtATime() {
    JsonNode first = call("listDevices", "{'limit':'1','deviceName':'pixel 8'}");
    assertThat(udids(first)).containsExactly(MockKobiton.UDID);
    assertThat(first.path("total").asInt()).isEqualTo(2);
    JsonNode rest = call("listDevices", "{'offset':" + first.path("nextOffset") + "}");
    assertThat(udids(rest)).containsExactly("B");
    assertThat(rest.propertyNames()).containsExactly("devices", "total");
  }

  @Test
  void busyDevicesAreListedWhenAskedForAndAnEmptyListSaysWhy() {
    assertThat(call("listDevices", "{'available':false}").findValuesAsString("state"))
        .containsExactly("in_use", "offline");
    assertThat(udids(call("listDevices", "{'udid':'D'}"))).containsExactly("D");
    assertThat(call("listDevices", "{'deviceName':'galaxy'}").path("hint").asString())
        .contains("available:false");
    assertThat(call("listDevices", "{'platform':'ios'}").path("hint").asString())
        .contains("None of the 4 devices (Android)");
  }

  @Test
  void aStatusIsFoundByEitherId() {
    assertThat(call("getDeviceStatus", "{'deviceId':503}"))
        .isEqualTo(call("getDeviceStatus", "{'udid':'C'}"));
    assertThat(call("getDeviceStatus", "{'udid':'C'}").path("state").asString())
        .isEqualTo("in_use");
    fails(ErrorCode.BAD_INPUT, () -> call("getDeviceStatus", "{}"));
    fails(ErrorCode.BAD_INPUT, () -> call("getDeviceStatus", "{'udid':'Z'}"));
  }

  @Test
  void aCooldownShowsInTheStatusAndBesideTheFreeDevices() {
    KobitonWiring kobiton = new KobitonWiring(base());
    Lease lease =
        new FleetWiring(base(), kobiton)
            .fleet()
            .get()
            .start(
                StartRequests.request("{'udid':'FAKE0001','browserName':'chrome'}"), Progress.NONE);
    kobiton.kobiton().sessions().terminate(9001, lease.handle().device());

    JsonNode status = call("getDeviceStatus", "{'deviceId':501}");
    assertThat(status.path("state").asString()).isEqualTo("cooldown");
    assertThat(status.path("retryAfterSeconds").asInt()).isPositive();
    JsonNode list = call("listDevices", "{}");
    assertThat(udids(list)).containsExactly("B");
    assertThat(list.path("coolingDown")).containsExactly(status);
  }

  @Test
  void refusedCredentialsAreAnErrorOrStandBesideChromeAndNeverBringTheSandbox() throws IOException {
    cloud.on("GET /v1/devices", MockKobiton.refusal(401, "Unauthorized"));
    fails(ErrorCode.AUTH_FAILED, () -> call("listDevices", "{}"));

    StartRequests.script(scratch.resolve("bin/chromedriver"), "");
    JsonNode reply = call("listDevices", "{}");
    assertThat(udids(reply)).containsExactly("chrome-phone", "chrome-tablet");
    assertThat(reply.at("/errors/0/provider").asString()).isEqualTo("kobiton");
    assertThat(reply.at("/errors/0/error").asString()).isEqualTo("AUTH_FAILED");
    fails(
        ErrorCode.UNSUPPORTED,
        () -> call("reconcileCapabilities", "{'udid':'chrome-phone','capabilities':{}}"));
  }

  @Test
  void withNothingConfiguredTheSandboxsDevicesAreMarkedSimulated() {
    environment.keySet().removeAll(cloud.environment().keySet());
    JsonNode reply = call("listDevices", "{}");
    assertThat(udids(reply)).contains("sandbox-android", "sandbox-ios");
    assertThat(reply.path("devices")).allMatch(device -> device.path("simulated").asBoolean());
  }

  @Test
  void aPlainAppiumServerIsSaidToHaveNoListAndHowToStartThere() {
    cloud.on("GET /status", "{'value':{'ready':true}}");
    environment.put("DEVICE_DRIVE_PROVIDERS", "webdriver");
    environment.put("DEVICE_DRIVE_WEBDRIVER_URL", cloud.url());
    assertThat(call("listDevices", "{}").path("hint").asString())
        .contains("does not list", "startSession with platformName");
    fails(ErrorCode.UNSUPPORTED, () -> call("getDeviceStatus", "{'udid':'emulator-5554'}"));
  }

  @Test
  void reconcilingReturnsNoCredentialAndSaysSo() {
    JsonNode reply =
        call("reconcileCapabilities", "{'udid':'B','capabilities':{'accessKey':'MARK'}}");
    assertThat(reply.at("/capabilities/appium:udid").asString()).isEqualTo("B");
    assertThat(reply.toString()).doesNotContain("MARK").contains("masked");
  }

  private BaseServices base() {
    return BaseServices.of(new Settings(environment, scratch), new FakeTime());
  }

  private JsonNode call(String name, String arguments) {
    BaseServices base = base();
    ToolCall call = new ToolCall(new Fields(json(arguments)), Progress.NONE, "", Optional.empty());
    return new FleetWiring(base, new KobitonWiring(base))
        .tools().stream()
            .filter(tool -> tool.name().equals(name))
            .findFirst()
            .orElseThrow()
            .handler()
            .apply(call)
            .json();
  }

  private static List<String> udids(JsonNode reply) {
    return reply.path("devices").findValuesAsString("udid");
  }
}
