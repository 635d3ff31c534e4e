package dev.devicedrive.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.drivers.DeviceEvent.Erased;
import dev.devicedrive.drivers.DeviceEvent.Installed;
import dev.devicedrive.drivers.DriverBed.Configuration;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The steps that set a phone's state reach it through the real drivers, and are undone at the end.
 */
@Tag("backends")
class RealDriversStateTest {
  private static final String APP = PhoneContract.APP;
  private static final String SECRET = "marker-clip-s3cret";
  private static final String LAUNCH = "{'action':'launchApp','text':'" + APP + "'}";
  private static final String INSTALL = "{'action':'installApp','path':'%s'}";

  @TempDir Path scratch;
  private DriverBed bed;
  private ServerProcess server;

  @AfterEach
  void stop() {
    try (DriverBed used = bed) {
      server.close();
      assertThat(used.sessions()).isEmpty();
      assertThat(used.deviceLog().unanswered()).isEmpty();
      assertThat(used.appiumLog())
          .doesNotContain(SECRET, Base64.getEncoder().encodeToString(SECRET.getBytes(UTF_8)));
    }
  }

  @Test
  void onAndroid() throws IOException {
    Path folder = Path.of(start(Configuration.APPIUM_3_UIAUTOMATOR2).field("sessionDir"));
    Files.writeString(server.workspace().resolve("it's $(a).png"), "picture");
    act("{'action':'setAppearance','text':'dark'},{'action':'setNetwork','text':'offline'},{'action':'setPermission','text':'location','state':'granted'}")
        .ok();
    assertThat(clipboardAndBackground()).isEqualTo("Zoë 👋");
    assertThat(bed.androidSettings())
        .isEqualTo(
            settings(
                "yes",
                0,
                "'android.permission.ACCESS_COARSE_LOCATION','android.permission.ACCESS_FINE_LOCATION'",
                SECRET,
                "de-DE"));

    String pushed =
        server
            .call(
                "act",
                Map.of("steps", List.of(Map.of("action", "upload", "path", "it's $(a).png"))))
            .ok()
            .field("value");
    assertThat(pushed).isEqualTo("/sdcard/Pictures/device-drive/it_s___a_.png");
    assertThat(bed.deviceLog().of(DeviceEvent.ShellLine.class))
        .anyMatch(shell -> shell.line().contains("scan_media") && shell.line().endsWith(pushed));
    assertThat(act("{'action':'setNetwork','text':'slow'}").field("message"))
        .contains("Only an emulator");
    assertThat(act("{'action':'biometric','text':'match'}").field("message"))
        .contains("Only an emulator");

    act("{'action':'setPermission','text':'camera','state':'granted'}").ok();
    assertThat(
            act("{'action':'setPermission','text':'camera','state':'denied'}").ok().field("hint"))
        .contains("not running");
    act(LAUNCH
            + ",{'action':'clearApp'},"
            + LAUNCH
            + ","
            + INSTALL.formatted("two.apk")
            + ","
            + LAUNCH
            + ",{'action':'expect','text':'Sign in now'}")
        .ok();
    assertThat(bed.deviceLog().appChanges())
        .containsExactly(new Erased(APP), new Installed(APP, 2));

    assertThat(end().text()).doesNotContain("warning");
    assertThat(bed.androidSettings()).isEqualTo(settings("auto", 1, "", "", "en-US"));
    assertThat(folder.resolve("video-001.mp4")).content().contains("--time-limit 180");
  }

  @Test
  void onAnIphone() throws IOException {
    assertThat(start(Configuration.APPIUM_3_XCUITEST).field("hint")).contains("No video", "ffmpeg");
    assertThat(bed.deviceLog().of(DeviceEvent.Request.class))
        .anyMatch(
            request ->
                request.route().equals("POST /session")
                    && request.body().toString().contains("\"-AppleLocale\",\"de_DE\""));
    Files.writeString(server.workspace().resolve("a.png"), "picture");
    act("{'action':'setAppearance','text':'dark'}").ok();
    assertThat(clipboardAndBackground()).isEqualTo("Zoë 👋");
    for (String step :
        List.of(
            "'setPermission','text':'camera','state':'granted'",
            "'setPermission','text':'location','state':'granted'",
            "'biometric','text':'match'",
            "'setNetwork','text':'offline'",
            "'clearApp'",
            "'upload','path':'a.png'")) {
      ToolResult refused = act("{'action':" + step + "}");
      assertThat(refused.error()).isEqualTo("UNSUPPORTED");
      assertThat(refused.field("message")).containsAnyOf("simulator", "real iPhone");
    }
    try (StaticSite site =
        StaticSite.ofPages(
            Map.of(
                "/",
                "<input type=file aria-label=Photo onchange='out.append(`got ${files[0].name} ${files[0].size}`)'><p id=out>"))) {
      bed.showWebView(site.url("/"));
      act("{'action':'context','text':'webview'},{'action':'upload','target':'Photo','path':'a.png'},{'action':'expect','text':'got a.png 7'},{'action':'context','text':'native'}")
          .ok();
      bed.hideWebView();
    }
    act(INSTALL.formatted("two.ipa") + "," + LAUNCH + ",{'action':'expect','text':'Sign in now'}")
        .ok();

    assertThat(end().text()).doesNotContain("warning");
    assertThat(bed.actions())
        .filteredOn(action -> action.kind().equals("setAppearance"))
        .extracting(Event.Action::text)
        .containsExactly("dark", "light");
    assertThat(bed.deviceLog().of(DeviceEvent.Request.class))
        .filteredOn(request -> request.route().endsWith("setPasteboard"))
        .last()
        .matches(request -> request.body().path("content").asString().isEmpty());
  }

  /** Returns what the clipboard gave back, and leaves the secret on it. */
  private String clipboardAndBackground() {
    String copied =
        act("{'action':'setClipboard','text':'Zoë 👋'},{'action':'getClipboard'}")
            .ok()
            .field("value");
    act("{'action':'setClipboard','secret':'KEY'}").ok();
    int before = bed.actions().size();
    act("{'action':'backgroundApp','durationMs':10},{'action':'expect','text':'Welcome'}").ok();
    assertThat(bed.actions().stream().skip(before))
        .extracting(Event.Action::kind)
        .containsExactly("key", "launchApp");
    return copied;
  }

  private static JsonNode settings(
      String night, int wifi, String granted, String clipboard, String locale) {
    return MockKobiton.tree(
        "{'night':'%s','global':{'wifi_on':%d,'mobile_data':0,'airplane_mode_on':0},'granted':[%s],'clipboard':'%s','locale':'%s'}"
            .formatted(night, wifi, granted, clipboard, locale));
  }

  private ToolResult start(Configuration configuration) throws IOException {
    bed = DriverBed.start(configuration, scratch);
    server =
        ServerProcess.in(scratch)
            .env(bed.environment())
            .env("DEVICE_DRIVE_SECRET_KEY", SECRET)
            .start();
    Files.copy(
        bed.appFile(Build.TWO),
        server.workspace().resolve(configuration.isIos() ? "two.ipa" : "two.apk"));
    return server
        .call(
            "startSession",
            "{'platformName':'%s','udid':'%s','app':'%s','locale':'de-DE','video':true}"
                .formatted(bed.platformName(), bed.udid(), APP))
        .ok();
  }

  private ToolResult act(String steps) {
    return server.call("act", "{'steps':[" + steps + "]}");
  }

  private ToolResult end() {
    return server.call("control", "{'status':'done','reason':'Checked'}").ok();
  }
}
