package dev.devicedrive.device.provider.chrome;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.request;
import static dev.devicedrive.device.provider.chrome.LocalChrome.await;
import static dev.devicedrive.device.provider.chrome.LocalChrome.runs;
import static dev.devicedrive.device.provider.chrome.LocalChrome.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.remote.WebDriverProvider;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("backends")
@Timeout(180)
class RealChromeTest {
  private static final String PAGE =
      """
      <meta name=viewport content="width=device-width">
      <a download=saved.txt href="data:text/plain,hi">save</a>
      <button onclick="alert('Sure?')">ask</button>""";
  private static final String LOOKS =
      "return innerWidth + 'x' + innerHeight + ' ' + ('ontouchstart' in window) + ' ' + navigator.userAgent";

  @TempDir Path scratch;
  @AutoClose private LocalChrome chrome;
  @AutoClose private final StaticSite site = StaticSite.ofPages(Map.of("/", PAGE));

  @BeforeEach
  void prepare() throws IOException {
    chrome = new LocalChrome(scratch);
  }

  @Test
  void aPhoneAndATabletRunAtOnceAndCloseLeavesNothing() throws IOException {
    ChromeProvider provider = chrome.provider();
    CompletableFuture<Lease> starting =
        CompletableFuture.supplyAsync(() -> start(provider, "{'udid':'chrome-tablet'}"));
    Lease phone = start(provider, "{}");
    Lease tablet = starting.join();

    assertThat(looks(phone)).matches("412x915 true .*Android.* Mobile Safari.*");
    assertThat(looks(tablet)).matches("800x1280 true .*Android.*\\d Safari.*");
    assertThat(phone.traits())
        .containsExactlyInAnyOrder(Lease.Trait.LOCAL_BROWSER, Lease.Trait.OWN_PROCESS);
    List<ProcessHandle> helpers =
        chrome.browsers().stream().flatMap(ProcessHandle::descendants).toList();
    assertThat(helpers).isNotEmpty();

    provider.close();
    await(() -> helpers.stream().noneMatch(LocalChrome::runs));
    assertNothingIsLeft(phone, tablet);
  }

  @Test
  void dialogsStayOpenNothingIsDownloadedAndReleaseLeavesNothing() throws IOException {
    // With no display the window cannot open, which must not cost the session.
    Lease lease = start(chrome.provider(), "{'liveView':true}");
    looks(lease);
    click(lease.wire(), "a");
    click(lease.wire(), "button");

    fails(ErrorCode.NOT_INTERACTABLE, () -> lease.wire().get("/source"));
    assertThat(lease.wire().get("/alert/text").asString()).isEqualTo("Sure?");
    lease.wire().delete();
    lease.release(true, false);
    assertThat(scratch.resolve("home/Downloads/saved.txt")).doesNotExist();
    assertNothingIsLeft(lease);
  }

  @Test
  void aBrowserThatRefusesToStartLeavesNothing() throws IOException {
    String arguments =
        "{'capabilities':{'goog:chromeOptions':{'mobileEmulation':{'deviceName':'No such'}}}}";
    assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> start(chrome.provider(), arguments)))
        .hasMessageContaining("No such");
    assertNothingIsLeft();
  }

  @Test
  void aKeptSessionOutlivesItsServerAndOnlyItsOwnHandleEndsIt() throws IOException {
    ChromeProvider first = chrome.provider();
    SessionHandle handle = start(first, "{'keepAlive':true}").handle();
    ChromeProvider second = chrome.provider();
    Lease resumed = second.resume(Json.MAPPER.readValue(Json.compact(handle), SessionHandle.class));
    try {
      first.close();
      second.close();
      ChromeProvider third = chrome.provider();
      fails(ErrorCode.SESSION_GONE, () -> third.resume(with(handle, "processStart", "1000")));
      third.close();
      assertThat(looks(resumed)).startsWith("412x915");
    } finally {
      resumed.release(false, false);
    }
    assertNothingIsLeft(resumed);
    fails(ErrorCode.SESSION_GONE, () -> chrome.provider().resume(handle));
  }

  @Test
  void aDriverLeftByAKilledServerEndsWithTheServerThatTookItUp() throws IOException {
    Finished killed =
        ServerProcess.in(scratch)
            .jvm("-Djava.io.tmpdir=" + scratch.resolve("t"))
            .mainClass(DyingServer.class)
            .run();
    assertThat(killed.stdout()).as(killed.stderr()).hasLineCount(1);

    ChromeProvider next = chrome.provider();
    Lease resumed = next.resume(Json.MAPPER.readValue(killed.stdout(), SessionHandle.class));
    assertThat(looks(resumed)).startsWith("412x915");
    next.close();
    assertNothingIsLeft(resumed);
  }

  /** Starts a session, prints its handle, and dies with no chance to clean up. */
  static final class DyingServer {
    private DyingServer() {}

    public static void main(String[] args) {
      Settings settings = Settings.ofProcess();
      Http http = new Http(settings, Time.SYSTEM);
      ChromeProvider provider =
          new ChromeProvider(settings, () -> http, Time.SYSTEM, ChromeProvider.Machine.local());
      System.out.println(Json.compact(start(provider, "{}").handle()));
      Runtime.getRuntime().halt(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theChromeOfADriverThatCrashedIsEndedByReleaseOrResume(boolean release) throws IOException {
    Lease lease = start(chrome.provider(), "{}");
    ProcessHandle driver = ProcessHandle.of(pid(lease)).orElseThrow();
    driver.destroyForcibly();
    await(() -> !runs(driver));
    assertThat(chrome.browsers()).isNotEmpty();
    if (release) {
      lease.release(false, false);
    } else {
      fails(ErrorCode.SESSION_GONE, () -> chrome.provider().resume(lease.handle()));
    }
    assertNothingIsLeft(lease);
  }

  @Test
  void closeEndsAChromeThatIsStillStarting() throws IOException {
    ChromeProvider provider = chrome.provider();
    CompletableFuture<Lease> starting = CompletableFuture.supplyAsync(() -> start(provider, "{}"));
    await(() -> !chrome.browsers().isEmpty());
    provider.close();
    starting.exceptionally(stopped -> null).join();
    assertNothingIsLeft();
  }

  @Test
  void aBareChromedriverAcceptsWhatTheWebDriverProviderSends() throws IOException {
    Chromedriver driver =
        Chromedriver.spawn(chrome.settings(), Backends.chromedriver(), scratch, false);
    try {
      assertThat(driver.awaitListening(Time.SYSTEM)).isTrue();
      Settings settings =
          new Settings(Map.of(WebDriverProvider.WEBDRIVER_URL, driver.url() + "wd/hub"), scratch);
      Http http = new Http(settings, Time.SYSTEM);
      Lease lease =
          new WebDriverProvider(settings, () -> http, new Redactor(), Time.SYSTEM, scratch::resolve)
              .start(
                  null,
                  request("{'capabilities':" + Backends.chromedriverCapabilities() + "}"),
                  Progress.NONE);
      assertThat(looks(lease)).startsWith("412x915");
      lease.wire().delete();
    } finally {
      driver.kill();
    }
  }

  private String looks(Lease lease) {
    lease.wire().post("/url", Json.object().put("url", site.url("/")));
    return lease.wire().query("/execute/sync", Wire.script(LOOKS)).asString();
  }

  private static void click(Wire wire, String tag) {
    String id =
        Wire.elementId(
            wire.query("/element", Json.object().put("using", "css selector").put("value", tag)));
    wire.post(Wire.elementPath(id, "click"), Json.object());
  }

  private void assertNothingIsLeft(Lease... leases) throws IOException {
    for (Lease lease : leases) {
      await(() -> ProcessHandle.of(pid(lease)).filter(process -> runs(process)).isEmpty());
    }
    await(() -> chrome.browsers().isEmpty());
    assertThat(chrome.files()).isEmpty();
  }

  private static long pid(Lease lease) {
    return Long.parseLong(lease.handle().resume().get("pid"));
  }

  private static SessionHandle with(SessionHandle handle, String name, String value) {
    Map<String, String> resume = new HashMap<>(handle.resume());
    resume.put(name, value);
    return new SessionHandle(
        handle.sessionId(),
        null,
        handle.device(),
        handle.requested(),
        handle.granted(),
        null,
        resume);
  }
}
