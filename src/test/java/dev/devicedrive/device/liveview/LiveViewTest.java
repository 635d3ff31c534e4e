package dev.devicedrive.device.liveview;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartRequests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiveViewTest {
  private static final String URL = "http://127.0.0.1/devices/launch?id=5&view=device-only";

  @TempDir Path bin;
  private final List<String> tried = new ArrayList<>();

  @BeforeEach
  void install() throws IOException {
    for (String program : List.of("open", "chromium", "firefox", "xdg-open")) {
      StartRequests.script(bin.resolve(program), "");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Pixel 8, 540",
    "Galaxy Z Flip5, 540",
    "'', 540",
    "iPad Pro, 780",
    "Galaxy Tab S9, 780",
    "Pixel Tablet, 780",
    "Xiaomi Pad 6, 780",
    "MatePad 11, 780",
    "Surface Duo, 780",
    "Galaxy Z Fold5, 880"
  })
  void theWindowFitsTheDeviceAndTurnsWithIt(String deviceName, int across) {
    assertThat(WindowSize.of(deviceName, false)).isEqualTo(new WindowSize(across, 920));
    assertThat(WindowSize.of(deviceName, true)).isEqualTo(new WindowSize(920, across));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Linux      | ''      | chromium APP; xdg-open URL",
        "Linux      | Firefox | firefox URL; xdg-open URL",
        "Linux      | safari  | xdg-open URL",
        "FreeBSD    | lynx    | xdg-open URL",
        "Mac OS X   | chrome  | open -n -a Google Chrome --args APP; open URL",
        "Mac OS X   | safari  | open -a Safari URL; open URL",
        "Mac OS X   | firefox | open -a Firefox URL; open URL",
        "Mac OS X   | default | open URL",
        "Windows 11 | ''      | C:\\Google\\Chrome\\Application\\chrome.exe APP; rundll32.exe url.dll,FileProtocolHandler URL",
        "Windows 11 | firefox | C:\\Mozilla Firefox\\firefox.exe URL; rundll32.exe url.dll,FileProtocolHandler URL"
      })
  void theChosenBrowserIsTriedThenTheDefaultOne(String os, String browser, String expected) {
    assertThat(
            fails(ErrorCode.UNSUPPORTED, () -> view(os, browser, false).open(URL, "", false))
                .next())
        .contains(URL);
    assertThat(String.join("; ", tried))
        .isEqualTo(expected.replace("APP", "--app=URL --window-size=540,920").replace("URL", URL));
  }

  @Test
  void aSessionInLandscapeGetsOneTurnedWindow() {
    view("Linux", "", true)
        .open(
            new SessionHandle(
                "s",
                null,
                StartRequests.phone("I", "iPad", "17"),
                json("{'kobiton:deviceOrientation':'LANDSCAPE'}"),
                json("{}"),
                URL,
                Map.of()));
    assertThat(tried).containsExactly("chromium --app=" + URL + " --window-size=920,780");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "file:///a.html",
        "javascript:1",
        "--lang=fr",
        "http://",
        "http://a:b@127.0.0.1"
      })
  void onlyAPlainHttpUrlIsOpened(String url) {
    fails(ErrorCode.BAD_INPUT, () -> view("Linux", "", true).open(url, "", false));
    assertThat(tried).isEmpty();
  }

  private LiveView view(String os, String browser, boolean works) {
    Settings settings =
        new Settings(
            Map.of("PATH", bin.toString(), "PROGRAMFILES", "C:", BrowserChoice.SETTING, browser),
            bin);
    return new LiveView(
        settings,
        BrowserCommands.named(os),
        command -> {
          tried.add(
              String.join(" ", command).replace(bin + bin.getFileSystem().getSeparator(), ""));
          return works;
        });
  }
}
