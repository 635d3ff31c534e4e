package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.device.kobiton.apps.StoreApp;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Device.State;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import java.time.Instant;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;

class RestRoutesTest extends KobitonFixture {
  private static final String DEVICES = "GET /v1/devices";

  @Test
  void readsADevice() {
    assertThat(device())
        .isEqualTo(
            new Device(
                "FAKE0001",
                501L,
                "Pixel 8",
                "Android",
                "14",
                "kobiton",
                State.AVAILABLE,
                false,
                false,
                null));
  }

  @Test
  void mergesThePrivateAndPublicListsAndTellsEachState() {
    kobiton.on(
        DEVICES,
        """
        {'privateDevices':[{'udid':'a','isOnline':false,'isBooked':true},{'udid':'b','isOnline':true,'isBooked':true},{'id':3}],
         'favoriteDevices':[{'udid':'z'}],
         'cloudDevices':[{'udid':'b'},{'udid':'c','id':'7','is_online':true,'platform_name':'IOS','simulated':true},
           {'udid':'d','isOnline':true,'reservation_id':5},{'udid':'e'}]}""");

    assertThat(provider.devices(Group.ALL))
        .extracting(Device::state)
        .containsExactly(
            State.OFFLINE, State.IN_USE, State.AVAILABLE, State.RESERVED, State.UNKNOWN);
    assertThat(provider.devices(Group.PRIVATE)).extracting(Device::udid).containsExactly("a", "b");
    assertThat(provider.devices(Group.CLOUD).get(1))
        .isEqualTo(
            new Device("c", 7L, "", "iOS", "", "kobiton", State.AVAILABLE, true, true, null));
  }

  @Test
  void aReplyWithNoListIsNotAnEmptyList() {
    kobiton.on(DEVICES, "{'hello':1}").on("GET /v1/apps", "{}");

    assertThat(message("UPSTREAM_ERROR", this::device)).contains("without a list of devices");
    assertThat(message("UPSTREAM_ERROR", () -> provider.catalog().list("", "")))
        .contains("without a list of apps");
  }

  @Test
  void eachKindOfBadReplyHasItsOwnError() {
    kobiton.on(DEVICES, refusal(401, "Unauthorized"));
    assertThat(message("AUTH_FAILED", this::device)).contains("user name or API key");

    for (int status : new int[] {200, 403, 404, 502}) {
      kobiton.on(DEVICES, json(status, "<html><h1>Blocked</h1></html>"));
      assertThat(message("UPSTREAM_ERROR", this::device))
          .contains("HTML page", "Blocked")
          .doesNotContain("<h1>");
    }

    kobiton.on(
        DEVICES,
        json(200, "{'privateDevices':[]}")
            .newBuilder()
            .onResponseBody(new SocketEffect.CloseSocket())
            .build());
    assertThat(message("UPSTREAM_ERROR", this::device)).contains("cut short");

    kobiton.on(
        DEVICES,
        new MockResponse.Builder().body("{").setHeader("Content-Length", 1L << 30).build());
    assertThat(message("UPSTREAM_ERROR", this::device)).contains("too large");

    kobiton.on(
        DEVICES, refusal(429, "Slow down").newBuilder().setHeader("Retry-After", 900).build());
    assertThat(message("UPSTREAM_ERROR", this::device)).contains("Slow down", "retry after 900 s");
  }

  @Test
  void checksCredentialsAndNoticesADisabledAccount() {
    assertThat(provider.cloud().rest().whoAmI()).isEqualTo("demo");

    kobiton.on("GET /v1/users/me", "{'id':9,'username':'demo','disabled':true}");
    assertThat(message("AUTH_FAILED", provider.cloud().rest()::whoAmI)).contains("disabled");
  }

  @Test
  void listsAppsNewestFirstWithTheStateOfTheNewestVersion() {
    kobiton.on(
        "GET /v1/apps",
        """
        {'apps':[{'id':1,'name':'Bank','os':'ios','versions':[{'id':5,'state':'OK'}]},
          {'id':2,'name':'Shop','os':'ANDROID','state':'OK','versions':[
            {'id':3,'state':'OK','createdAt':'yesterday'},{'id':9,'state':'PARSING','createdAt':1767323045000}]}]}""");

    assertThat(provider.catalog().list("", ""))
        .extracting(StoreApp::state)
        .containsExactly("PARSING", "OK");
    assertThat(provider.catalog().list("", "IOS"))
        .extracting(StoreApp::name)
        .containsExactly("Bank");
    assertThat(provider.catalog().list("sHo", "").get(0).versions())
        .extracting(StoreApp.Version::createdAt)
        .containsExactly(Instant.parse("2026-01-02T03:04:05Z"), null);
  }

  @Test
  void getsOneApp() {
    assertThat(provider.catalog().get(70).newest().orElseThrow().version()).isEqualTo("1.0");
    assertThat(message("NOT_FOUND", () -> provider.catalog().get(71))).contains("no app 71");
  }
}
