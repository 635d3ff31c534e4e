package dev.devicedrive.device.provider.remote;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Device.State;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.NoInventory;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Credentials;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WebDriverProviderTest {
  private static final String ANDROID = "{'platformName':'Android'}";
  private static final String GRID =
      """
      {'value':{'ready':true,'nodes':[
        {'uri':'a','availability':'UP','maxSessions':9,'slots':[
          {'id':{'id':'1'},'session':{},'stereotype':{'platformName':'ANDROID','appium:udid':'A',
            'appium:deviceName':'Pixel','appium:platformVersion':'14','browserName':''}},
          {'id':{'id':'2'},'session':null,'stereotype':{'browserName':'firefox'}},
          {'id':{'id':'3'},'session':null,'stereotype':{'browserName':'firefox'}}]},
        {'uri':'b','availability':'UP','maxSessions':1,'slots':[
          {'session':{},'stereotype':{'appium:udid':'B'}},
          {'session':null,'stereotype':{'appium:udid':'C'}}]},
        {'uri':'c','availability':'DOWN','slots':[
          {'stereotype':{'appium:udid':'D'}},{'stereotype':{'appium:udid':'A'}}]}]}}""";

  @TempDir Path workspace;
  @AutoClose private final MockWebServer server = new MockWebServer();
  private final Map<String, MockResponse> routes = new ConcurrentHashMap<>();
  private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  private final Redactor redactor = new Redactor();

  @BeforeEach
  void listen() throws IOException {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            requests.add(request);
            return routes.getOrDefault(
                request.getUrl().encodedPath(),
                MockKobiton.json(404, "{'value':{'error':'unknown command','message':'None'}}"));
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  @ParameterizedTest
  @CsvSource({
    "'', /wd/hub",
    "/wd/hub/, ''",
    "/wd/hub/status, /wd/hub",
    "/grid, /grid/wd/hub",
    "/wrong, ''"
  })
  void aWrongBasePathIsFoundWithOneRequestForASession(String given, String real) {
    serveAt(real);
    SessionHandle handle = start(provider(host() + given), ANDROID).handle();
    assertThat(posts()).containsExactly(real + "/session");

    routes.put(real + "/session/s/url", MockKobiton.json(200, "{'value':'found'}"));
    assertThat(provider(host() + given).resume(handle).wire().get("/url").asString())
        .isEqualTo("found");
  }

  @Test
  void aHubWithoutAStatusIsFoundByItsRefusal() {
    serveAt("/wd/hub");
    routes.remove("/wd/hub/status");
    start(provider(host()), ANDROID);
    assertThat(posts()).containsExactly("/session", "/wd/hub/session");
  }

  @Test
  void noOtherPathIsTriedAfterAnAnswerWasLost() {
    routes.put("/session", MockKobiton.dropped());
    fails(ErrorCode.OUTCOME_UNKNOWN, () -> start(provider(host()), ANDROID));
    assertThat(posts()).containsExactly("/session");
  }

  @Test
  void aBasePathThatCannotBeFoundIsNamed() {
    assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> start(provider(host()), ANDROID)))
        .hasMessageContaining(host() + " or " + host() + "/wd/hub");
    assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> provider(host()).devices(Group.ALL)).next())
        .contains("base path");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MARK%40k%2Fe%23y+1%25", "MARK@k/e#y+1%"})
  void userAndKeyBecomeBasicAuthAndAreKeptNowhere(String written) {
    serveAt("");
    String url = host().replace("://", "://ada:" + written + "@");
    SessionHandle handle = start(provider(url), ANDROID).handle();

    String header = Credentials.basic("ada", "MARK@k/e#y+1%");
    assertThat(requests).allMatch(r -> header.equals(r.getHeaders().get("Authorization")));
    assertThat(Json.compact(handle)).doesNotContain("MARK", "ada");
    assertThat(redactor.apply(written + " " + header)).isEqualTo("••• Basic •••");
  }

  @Test
  void aBadUrlIsNotRepeated() {
    assertThat(
            fails(
                    ErrorCode.BAD_INPUT,
                    () -> provider("ftp://ada:MARK@127.0.0.1").devices(Group.ALL))
                .toJson()
                .toString())
        .contains(WebDriverProvider.WEBDRIVER_URL)
        .doesNotContain("MARK");
  }

  @Test
  void aSessionOfAnotherServerIsNotTakenUp() {
    serveAt("");
    SessionHandle handle = start(provider(host()), ANDROID).handle();
    try (MockKobiton other = new MockKobiton()) {
      assertThat(fails(ErrorCode.UNSUPPORTED, () -> provider(other.url()).resume(handle)))
          .hasMessageContaining(host());
    }
  }

  @Test
  void aPlainServerHasNoInventoryAndItsDeviceIsReadFromItsAnswer() {
    serveAt("");
    WebDriverProvider provider = provider(host().replace("http://", ""));
    assertThat(fails(ErrorCode.UNSUPPORTED, () -> provider.devices(Group.ALL)))
        .isInstanceOf(NoInventory.class);
    Device device = start(provider, ANDROID).handle().device();
    assertThat(List.of(device.udid(), device.platformName(), device.platformVersion()))
        .containsExactly("emulator-5554", "Android", "15");
    assertThat(device.virtual()).isTrue();
  }

  @Test
  void aLocalAppIsSentAsAnAbsolutePathAndAnyOtherAsItIs() throws IOException {
    serveAt("");
    Path apk = Files.createFile(workspace.resolve("my app.apk"));
    List<String> others = List.of("bs://1", "/on/server.apk");
    start(provider(host()), "{'app':'my app.apk','reset':true}");
    assertThat(sent().path("appium:app").asString()).isEqualTo(apk.toString());
    for (String app : others) {
      start(provider(host()), "{'app':'" + app + "','reset':true}");
      assertThat(sent().path("appium:app").asString()).isEqualTo(app);
    }
    fails(ErrorCode.BAD_INPUT, () -> start(provider(host()), "{'app':'missing.apk'}"));
    assertThat(posts()).hasSize(3);
  }

  @Test
  void aGridsSlotsAreDevicesWithTheirState() {
    routes.put("/status", MockKobiton.json(200, GRID));
    List<Device> devices = provider(host()).devices(Group.ALL);
    assertThat(devices.stream().map(d -> d.udid().replaceAll("-\\w{6}-", "-#-") + " " + d.state()))
        .containsExactly(
            "A IN_USE",
            "grid-slot-#-1 AVAILABLE",
            "grid-slot-#-2 AVAILABLE",
            "B IN_USE",
            "C IN_USE",
            "D OFFLINE");

    routes.put("/status", MockKobiton.json(200, GRID.replace("'2'", "'9'").replace("'a'", "'a2'")));
    assertThat(provider(host()).devices(Group.ALL)).isEqualTo(devices);
  }

  @Test
  void aStartOnASlotSendsItsStereotypeAndLeavesTheQueueToGrid() {
    serveAt("");
    routes.put("/status", MockKobiton.json(200, GRID));
    WebDriverProvider grid = provider(host());
    List<Device> devices = grid.devices(Group.ALL);
    assertThat(devices.get(0).state()).isEqualTo(State.IN_USE);

    grid.start(devices.get(0), request("{'udid':'A'}"), Progress.NONE);
    assertThat(sent())
        .isEqualTo(
            json(
                """
                {'platformName':'Android','appium:udid':'A','appium:deviceName':'Pixel',
                 'appium:platformVersion':'14','appium:automationName':'UiAutomator2',
                 'appium:noReset':true,'appium:fullReset':false,'appium:forceAppLaunch':true,
                 'appium:newCommandTimeout':1800}"""));
    grid.start(devices.get(1), request("{}"), Progress.NONE);
    assertThat(sent())
        .isEqualTo(
            json(
                "{'browserName':'firefox','appium:newCommandTimeout':1800,'unhandledPromptBehavior':'ignore'}"));
  }

  private void serveAt(String base) {
    routes.put(base + "/status", MockKobiton.json(200, "{'value':{'ready':true}}"));
    routes.put(
        base + "/session",
        MockKobiton.json(
            200,
            "{'value':{'sessionId':'s','capabilities':{'deviceUDID':'emulator-5554','platformVersion':'15'}}}"));
  }

  private String host() {
    return "http://127.0.0.1:" + server.getPort();
  }

  private WebDriverProvider provider(String url) {
    Settings settings = new Settings(Map.of(WebDriverProvider.WEBDRIVER_URL, url), workspace);
    Http http = new Http(settings, new FakeTime());
    return new WebDriverProvider(settings, () -> http, redactor, Time.SYSTEM, workspace::resolve);
  }

  private static Lease start(WebDriverProvider provider, String arguments) {
    return provider.start(null, request(arguments), Progress.NONE);
  }

  private List<String> posts() {
    return requests.stream()
        .filter(request -> request.getMethod().equals("POST"))
        .map(request -> request.getUrl().encodedPath())
        .toList();
  }

  private JsonNode sent() {
    return Json.MAPPER
        .readTree(requests.get(requests.size() - 1).getBody().utf8())
        .at("/capabilities/alwaysMatch");
  }
}
