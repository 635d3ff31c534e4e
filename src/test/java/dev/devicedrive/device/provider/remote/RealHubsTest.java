package dev.devicedrive.device.provider.remote;

import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.NoInventory;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.testing.AppiumServer;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.SeleniumGrid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("backends")
class RealHubsTest {
  private static final String FAKE = "'platformName':'Fake','appium:automationName':'Fake'";

  @TempDir static Path workspace;
  @AutoClose private static AppiumServer appium;

  @BeforeAll
  static void startAppium() throws IOException {
    Files.writeString(workspace.resolve("app.xml"), "<app><MockButton id=\"go\"/></app>");
    appium = AppiumServer.start();
  }

  @Test
  void appiumIsFoundFromItsOldPathAndTakesBareNamesAndARelativeApp() {
    WebDriverProvider provider = provider(appium.url() + "/wd/hub");
    assertThatThrownBy(() -> provider.devices(Group.ALL)).isInstanceOf(NoInventory.class);
    StartRequest request =
        request(
            "{'platformName':'Fake','app':'app.xml','capabilities':{'automationName':'Fake','platformVersion':'1'}}");

    Lease lease = provider.start(null, request, Progress.NONE);

    assertThat(lease.wire().get("/source").asString()).contains("MockButton");
    assertThat(appium.sessions()).containsExactly(lease.handle().sessionId());
    lease.wire().delete();
  }

  @Test
  void appiumsChromiumDriverAcceptsWhatWeAddAndCountsAsALocalBrowser() {
    StartRequest request =
        request("{'capabilities':" + Backends.appiumChromiumCapabilities() + "}");
    Lease lease = provider(appium.url()).start(null, request, Progress.NONE);
    lease.wire().delete();
    assertThat(lease.traits()).containsExactly(Lease.Trait.LOCAL_BROWSER);
    assertThat(appium.sessions()).isEmpty();
  }

  @Test
  void gridListsItsSlotsAndQueuesAStartOnABusyOne() {
    SeleniumGrid.Relay relay =
        new SeleniumGrid.Relay(
            appium.url(),
            json("{" + FAKE + ",'appium:udid':'fake-1','appium:platformVersion':'1'}"),
            json("{" + FAKE + ",'appium:platformVersion':'2'}"));
    try (SeleniumGrid grid = SeleniumGrid.standalone(relay)) {
      WebDriverProvider provider = provider(grid.url());
      List<String> ids = provider.devices(Group.ALL).stream().map(Device::udid).sorted().toList();
      assertThat(String.join(" ", ids)).matches("fake-1 grid-slot-\\w{6}-1");
      StartRequest request = request("{'app':'app.xml'}");

      Lease unnamed = provider.start(slot(provider, ids.get(1)), request, Progress.NONE);
      assertThat(slot(provider, ids.get(1)).state()).isEqualTo(Device.State.IN_USE);
      assertThat(slot(provider, "fake-1").state()).isEqualTo(Device.State.AVAILABLE);
      Lease first = provider.start(slot(provider, "fake-1"), request, Progress.NONE);
      CompletableFuture<String> said = new CompletableFuture<>();
      Device busy = slot(provider, "fake-1");
      CompletableFuture<Lease> second =
          CompletableFuture.supplyAsync(() -> provider.start(busy, request, said::complete));
      assertThat(said.join()).contains("queue");
      first.wire().delete();

      assertThat(second.join().wire().get("/source").asString()).contains("MockButton");
      second.join().wire().delete();
      unnamed.wire().delete();
      assertThat(appium.sessions()).isEmpty();
    }
  }

  private static Device slot(WebDriverProvider grid, String udid) {
    return grid.devices(Group.ALL).stream()
        .filter(device -> device.udid().equals(udid))
        .findFirst()
        .orElseThrow();
  }

  private static WebDriverProvider provider(String url) {
    Settings settings = new Settings(Map.of(WebDriverProvider.WEBDRIVER_URL, url), workspace);
    Http http = new Http(settings, Time.SYSTEM);
    return new WebDriverProvider(
        settings, () -> http, new Redactor(), Time.SYSTEM, workspace::resolve);
  }
}
