package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SubscriptionsTest {
  private static final String BOOTED = "automobile:devices/booted";
  private static final String APPS = "automobile:apps?deviceId=sandbox-android";
  private static final String RESPELT = "automobile:apps?type=all&deviceId=sandbox%2Dandroid";
  private static final String RESULTS = "automobile:performance-results?limit=1";

  @TempDir Path scratch;
  @AutoClose private ServerClient server;
  private int seen;

  @Test
  void eachWatchedSpellingHearsOfTheChangesThatConcernIt() {
    server = ServerProcess.in(scratch).startInRealTime();
    List.of(
            BOOTED,
            BOOTED + "/android",
            APPS,
            RESPELT,
            RESULTS,
            "automobile:apps?deviceId=sandbox-ios",
            "automobile:apps?%",
            "other:x")
        .forEach(server::subscribe);

    server.call("startSession", "{'udid':'sandbox-android'}").ok();
    assertThat(news()).containsOnly(BOOTED, BOOTED + "/android", APPS, RESPELT);

    act("{'action':'tap','target':'Browse as guest'}");
    server.readJson(APPS);
    assertThat(news()).isEmpty();

    act("{'action':'measureScroll'}");
    assertThat(news()).containsExactly(RESULTS);

    for (String step :
        List.of(
            "'terminateApp','text':'dev.devicedrive.shop'",
            "'launchApp','text':'dev.devicedrive.shop'",
            "'key','text':'home'")) {
      act("{'action':" + step + "}");
      assertThat(news()).as(step).containsExactlyInAnyOrder(APPS, RESPELT);
    }

    server.request("resources/unsubscribe", Json.object().put("uri", BOOTED + "/android"));
    server.call("control", "{'status':'done','reason':'Seen enough'}").ok();
    assertThat(news()).containsOnly(BOOTED);
    assertHas(server.readJson(BOOTED).path("poolStatus"), "{'assigned':0}");
  }

  @Test
  void aReservationIsAChangeOfTheDevices() {
    server = ServerProcess.in(scratch).startInRealTime();
    server.subscribe(BOOTED);

    String id = server.call("reserveDevice", "{'udid':'sandbox-ios'}").ok().field("reservationId");
    assertThat(news()).containsOnly(BOOTED);
    assertHas(server.readJson(BOOTED).path("poolStatus"), "{'idle':2}");
    assertThat(server.workspace().resolve(".kobiton/sessions")).doesNotExist();
    server.call("terminateReservation", Map.of("reservationId", id)).ok();
    assertThat(news()).containsOnly(BOOTED);
  }

  @Test
  void aSecondServerSeesWhichSessionHoldsADeviceButCannotAskIt() {
    try (Sandbox sandbox = DefaultSandbox.start()) {
      Launch launch =
          ServerProcess.in(scratch)
              .env(
                  Map.of(
                      "DEVICE_DRIVE_PROVIDERS",
                      "kobiton",
                      "KOBITON_PORTAL",
                      sandbox.baseUrl(),
                      "KOBITON_USER",
                      sandbox.user(),
                      "KOBITON_API_KEY",
                      sandbox.key()));
      server = launch.startInRealTime();
      try (ServerClient first = launch.startInRealTime()) {
        String id =
            first.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");

        assertHas(server.readJson(BOOTED).at("/devices/0"), "{'assignedSession':'" + id + "'}");
        assertHas(server.readJson(APPS), "{'code':'NO_SUCH_SESSION'}");
      }
    }
  }

  @Test
  void aRawCommandNotifiesOnlyIfItInstallsOrRemoves() {
    try (MockHub hub = new MockHub()) {
      server = ServerProcess.in(scratch).env(hub.environment()).startInRealTime();
      server
          .call("startSession", "{'platformName':'Android','capabilities':{'appium:udid':'R5'}}")
          .ok();
      server.subscribe("automobile:apps?deviceId=R5");

      for (String command :
          List.of(
              "'/appium/device/install_app','body':{'appPath':'a.apk'}",
              "'/execute/sync','body':{'script':'mobile: removeApp','args':[{'appId':'a.b'}]}",
              "'/execute/sync','body':{'script':'mobile: shell','args':[{'command':'pm','args':['uninstall','a.b']}]}")) {
        act("{'action':'raw','path':" + command + "}");
        assertThat(news()).as(command).hasSize(1);
      }
      act(
          "{'action':'raw','path':'/execute/sync','body':{'script':'mobile: isAppInstalled','args':[{'appId':'a.b'}]}}");
      assertThat(news()).isEmpty();
      server.close();
    }
  }

  private void act(String step) {
    server.call("act", "{'steps':[" + step + "]}").ok();
  }

  /** The URIs notified since the last call. A notification is sent before its cause's reply. */
  private List<String> news() {
    List<JsonNode> all = server.notifications("notifications/resources/updated");
    List<String> uris = all.stream().skip(seen).map(it -> it.path("uri").asString()).toList();
    seen = all.size();
    return uris;
  }
}
