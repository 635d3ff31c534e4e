package dev.devicedrive.device.provider.chrome;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.request;
import static dev.devicedrive.device.provider.chrome.LocalChrome.await;
import static dev.devicedrive.device.provider.chrome.LocalChrome.runs;
import static dev.devicedrive.device.provider.chrome.LocalChrome.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.StartRequests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With a shell script in chromedriver's place. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class ChromeProviderTest {
  @TempDir Path scratch;
  @AutoClose private LocalChrome chrome;

  @BeforeEach
  void prepare() throws IOException {
    chrome = new LocalChrome(scratch);
    driver("echo 'libnss3.so is missing'; env > \"$HOME/env\"; exit 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'goog:chromeOptions':{'binary':'x'}}                  | binary",
        "{'goog:chromeOptions':{'args':['--lang=fr']}}          | args",
        "{'chromeOptions':{'args':['--user-data-dir=x']}}       | args",
        "{'appium:options':{'chromeOptions':{'extensions':[]}}} | extensions",
        "{'alwaysMatch':{'goog:chromeOptions':{'prefs':{}}}}    | prefs",
        "{'goog:chromeOptions':{'debuggerAddress':'x'}}         | debuggerAddress",
        "{'goog:chromeOptions':'x'}                             | goog:chromeOptions",
        "{'goog:loggingPrefs':{'browser':'ALL'}}                | goog:loggingPrefs",
        "{'proxy':{'proxyType':'direct'}}                       | proxy",
        "{'unhandledPromptBehavior':'accept'}                   | unhandledPromptBehavior",
        "{'browserName':'firefox'}                              | no other browser",
        "{'app':'a.apk'}                                        | no app"
      })
  void whatWouldChangeTheBrowserIsRefusedByNameBeforeAnythingStarts(String asked, String named) {
    assertThat(
            fails(
                ErrorCode.BAD_INPUT,
                () -> start(chrome.provider(), "{'capabilities':" + asked + "}")))
        .hasMessageContaining(named);
    assertThat(scratch.resolve("home/env")).doesNotExist();
  }

  @Test
  void chromeIsHeadlessUnlessWatchedAndLosesItsSandboxOnlyAsRoot() {
    ChromeOptions options =
        new ChromeOptions(
            EmulatedDevice.PHONE,
            request("{'capabilities':{'acceptInsecureCerts':true,'noReset':true}}"));
    assertThat(options.toJson(new ChromeTempFolder(scratch), false, false).toString())
        .contains("--headless=new", "acceptInsecureCerts")
        .doesNotContain("--no-sandbox", "noReset");
    assertThat(options.toJson(new ChromeTempFolder(scratch), true, true).toString())
        .contains("--no-sandbox")
        .doesNotContain("--headless");
  }

  @Test
  void aDriverThatCannotRunIsQuotedSeesNoSecretAndLeavesNothing() throws IOException {
    assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> start(chrome.provider(), "{}")))
        .hasMessageContaining("libnss3.so is missing");
    assertThat(scratch.resolve("home/env")).content().contains("PATH=").doesNotContain("MARK");
    assertThat(chrome.files()).isEmpty();
  }

  @Test
  void aPortThatWasTakenIsReplaced() throws IOException {
    driver("echo \"$1\" >> \"$HOME/ports\"; echo 'IPv4 port not available. Exiting...'");
    fails(ErrorCode.UPSTREAM_ERROR, () -> start(chrome.provider(), "{}"));
    assertThat(Files.readAllLines(scratch.resolve("home/ports"))).hasSize(3);
    assertThat(chrome.files()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingOrCancellingEndsAStartUnderWayEvenOneToBeKeptAlive(boolean close) throws IOException {
    driver("sleep 300 & echo $! > \"$HOME/p\"; mv \"$HOME/p\" \"$HOME/pid\"; wait");
    ChromeProvider provider = chrome.provider();
    FutureTask<Lease> starting = new FutureTask<>(() -> start(provider, "{'keepAlive':true}"));
    Thread caller = new Thread(starting);
    caller.start();
    Path pid = scratch.resolve("home/pid");
    await(() -> Files.exists(pid));
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

    if (close) {
      provider.close();
    } else {
      caller.interrupt();
    }

    assertThatThrownBy(starting::get).hasCauseInstanceOf(close ? Failure.class : Cancelled.class);
    await(() -> !runs(child));
    assertThat(chrome.files()).isEmpty();
  }

  @Test
  void nothingStartsAfterClose() {
    ChromeProvider provider = chrome.provider();
    provider.close();
    assertThat(fails(ErrorCode.UPSTREAM_ERROR, () -> start(provider, "{}")))
        .hasMessageContaining("stopping");
  }

  @Test
  void aStoredAddressCannotClaimAnotherProcessOrFolder() throws IOException {
    Path precious = Files.createFile(scratch.resolve("chromedriver.log"));
    ProcessHandle self = ProcessHandle.current();
    Map<String, String> address =
        new Chromedriver(self, 9, new ChromeTempFolder(scratch)).address();
    assertThat(Chromedriver.at(address)).isEmpty();
    assertThat(Chromedriver.at(Map.of("pid", "x"))).isEmpty();
    assertThat(precious).exists();
  }

  private void driver(String body) throws IOException {
    StartRequests.script(scratch.resolve("bin/chromedriver"), body);
  }
}
