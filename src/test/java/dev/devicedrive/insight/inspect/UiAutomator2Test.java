package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static dev.devicedrive.insight.inspect.Reads.each;
import static dev.devicedrive.insight.inspect.Reads.refusal;
import static dev.devicedrive.testing.MockHub.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Limits;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The resources against the reply shapes of Appium's Android driver. */
class UiAutomator2Test extends OnMockPhone {
  private static final String APPS = "automobile:apps?deviceId=R5";
  private static final String FILES = "automobile:devices/R5/apps/a.b/files/";
  private static final String LOCALIZATION = "automobile:devices/R5/localization";

  /** At 120 Hz: a window's first frame, one that takes three refreshes, and a pause of a second. */
  private static final String GFXINFO =
      """
      ** Graphics info for pid 7 [app] **

      Total frames rendered: 5
      Janky frames: 1 (20.00%)
      Janky frames (legacy): 3 (60.00%)
      50th percentile: 6ms
      90th percentile: 24ms
      95th percentile: 24ms
      99th percentile: 24ms
      Number Missed Vsync: 1
      Number Slow UI thread: 1
      Number Frame deadline missed: 1
      Number Frame deadline missed (legacy): 3
      50th gpu percentile: 2ms

      Window: app/app.Main
      Total frames rendered: 4
      ---PROFILEDATA---
      Flags,FrameTimelineVsyncId,IntendedVsync,Vsync,FrameCompleted,GpuCompleted,
      1,1,500000000,500000000,900000000,0,
      0,2,1000000000,1000000000,1006000000,0,
      0,3,1008333333,1008333333,1032333333,0,
      0,4,1033333333,1033333333,1039333333,0,
      0,5,2033333333,2033333333,2039333333,0,
      ---PROFILEDATA---
      """;

  @Override
  String platform() {
    return "Android";
  }

  @Test
  void aServerWithNoDeviceListShowsOurSessionAndSaysThatItIsNotAll() {
    JsonNode booted = server.readJson("automobile:devices/booted");

    assertHas(booted, "{'totalCount':1,'physicalCount':1,'observationComplete':false}");
    assertHas(
        booted.at("/devices/0"), "{'deviceId':'R5','source':'remote','assignedSession':'s1'}");
    assertThat(booted.toString()).contains("lists no devices").doesNotContain("simulated");
    assertThat(phone.hub().actions()).isEmpty();
  }

  @Test
  void theShellGivesTypesAndRecentApps() {
    phone.answers("getCurrentPackage", "'a.b'");
    phone.shell(
        line ->
            value(
                switch (line) {
                  case "pm list packages -3 --user 10" -> "package:c.d\r\npackage:a.b\r\n";
                  case "dumpsys activity recents" ->
                      "ACTIVITY MANAGER RECENT TASKS (dumpsys activity recents)\n  * Recent #0: Task{1}\n    mActivityComponent=c.d/.Main\n";
                  default -> "";
                }));

    JsonNode apps = server.readJson(APPS + "&profile=10").at("/devices/0/apps");

    assertHas(
        apps.get(0),
        "{'packageName':'a.b','type':'user','foreground':true,'recent':false,'userId':10}");
    assertHas(apps.get(1), "{'packageName':'c.d','foreground':false,'recent':true}");
    assertThat(server.readJson(APPS + "&profile=11").path("error").asString())
        .contains("no package");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['a.b','android']",
        "{'a.b':{'packageName':'a.b','versionCode':'7'},'android':{}}"
      })
  void withoutTheShellOnlyAllAppsCanBeListed(String listApps) {
    phone.answers("listApps", listApps);

    JsonNode all = server.readJson(APPS + "&type=all");

    assertThat(each(all.at("/devices/0/apps"), "packageName")).containsExactly("a.b", "android");
    assertHas(all.at("/devices/0/apps/0"), "{'type':null,'foreground':null}");
    assertThat(all.at("/unavailable/type").asString()).contains("adb_shell");
    assertThat(server.readJson(APPS).at("/query/type").asString()).isEqualTo("all");
    assertThat(server.readJson(APPS + "&type=user").toString())
        .contains("UNSUPPORTED", "adb_shell", "type=all");
  }

  @Test
  void aLongListComesInPagesThatAddUpToIt() {
    List<String> names = IntStream.range(1000, 2000).mapToObj(n -> "com.example.app" + n).toList();
    phone.on("listApps", args -> value(names));

    List<String> paged = new ArrayList<>();
    for (int offset = 0; offset >= 0; ) {
      JsonNode page = server.readJson(APPS + "&type=all&offset=" + offset);
      assertThat(page.toString().length()).isLessThan(Limits.REPLY_CHARS);
      paged.addAll(each(page.at("/devices/0/apps"), "packageName"));
      offset = page.path("nextOffset").asInt(-1);
    }

    assertThat(paged).isEqualTo(names);
  }

  @Test
  void theTimeFormatNeedsTheShellAndFollowsTheLocaleUntilItIsSet() {
    phone.answers("deviceInfo", "{'locale':'iw_IL','timeZone':'Asia/Jerusalem','apiVersion':'34'}");
    JsonNode noShell = server.readJson(LOCALIZATION);
    phone.shell(line -> value("null\n"));

    assertHas(noShell, "{'locale':'he-IL','textDirection':'rtl','timeFormat':null}");
    assertThat(noShell.at("/unavailable/timeFormat").asString()).contains("adb_shell");
    assertHas(
        server.readJson(LOCALIZATION),
        "{'timeFormat':'24','inferred':['textDirection','timeFormat','calendarSystem']}");
  }

  @Test
  void withoutDeviceInfoTheLocaleComesFromProperties() {
    assertThat(server.readJson(LOCALIZATION).path("error").asString()).contains("adb_shell");
    phone.shell(
        line ->
            value(
                line.endsWith("ro.product.locale")
                    ? "de-DE\n"
                    : line.endsWith("timezone") ? "Europe/Berlin\n" : "\n"));

    assertHas(server.readJson(LOCALIZATION), "{'locale':'de-DE','timeZone':'Europe/Berlin'}");
  }

  @Test
  void withoutTheShellFilesArePulledAndOnlyExternalOnesListed() {
    phone.on("pullFile", args -> MockPhone.base64("hi".getBytes(UTF_8)));
    phone.on(
        "pullFolder",
        args -> MockPhone.base64(MockPhone.zip(3, List.of("files/", "files/a b.csv"))));

    assertThat(server.readResource(FILES + "tmp/my%20notes/a+b%20(1).txt").path("text").asString())
        .isEqualTo("hi");
    JsonNode external = server.readJson(FILES + "externalFiles").path("files");

    assertThat(phone.pulled())
        .containsExactly("@a.b/cache/tmp/my notes/a+b (1).txt", "/sdcard/Android/data/a.b/files/");
    assertThat(each(external, "path")).containsExactly("a b.csv");
    assertThat(external.get(0).has("lastModified")).as("the time of the copy").isFalse();
    assertThat(refusal(server, FILES + "documents").toString()).contains("adb_shell");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.b/files/documents/../x",
        "a.b/files/documents/%2e%2e%2Fx",
        "a.b/files/documents/a/./b",
        "a.b/files/documents//etc/x",
        "a.b/files/documents/%2Fetc",
        "a.b/files/documents/",
        "a.b/files/documents/..%5Cx",
        "a.b/files/documents/a%0Ab",
        "a.b/files/documents/a%00",
        "../files/externalFiles",
        "a.b%2F..%2Fc.d/files/externalFiles",
        "a.b;id/files/cache",
        "-a/files/cache",
        "a.b:app/files/cache",
        "a%20b/files/cache",
        "a.b/files/cache?userId=0;id",
        "a.b/files/..%2Fcache"
      })
  void aPathOrAppIdThatCouldLeaveTheContainerNeverReachesTheDevice(String rest) {
    assertThat(refusal(server, "automobile:devices/R5/apps/" + rest).path("code").asInt())
        .isEqualTo(-32602);
    assertThat(phone.hub().commands(".*")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a';id;'",
        "$(id)",
        "`id`",
        "a%7Cb",
        "a%26b",
        "a%3Eb",
        "*",
        "a%20/sdcard/x",
        "a%20../b"
      })
  void aNameWithShellCharactersIsNeverGivenToPullFile(String name) {
    phone.on("pullFile", args -> MockPhone.base64(new byte[1]));

    assertThat(refusal(server, FILES + "documents/" + name).toString())
        .contains("shell characters");
    assertThat(phone.pulled()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRealShellTakesEveryNameAsANameAndFollowsNoLink(@TempDir Path home) throws IOException {
    List<String> names =
        List.of(
            "it's.txt",
            "a';touch ran;'",
            "$(touch ran)",
            "`touch ran`",
            "a|b \"c\" *",
            "-rf",
            "100%+#?");
    Path files = Files.createDirectory(home.resolve("files"));
    for (String name : names) {
      Files.writeString(files.resolve(name), name.repeat(40));
    }
    Files.writeString(home.resolve("outside"), "private");
    Files.createSymbolicLink(files.resolve("up"), home);
    Files.createSymbolicLink(files.resolve("link"), home.resolve("outside"));
    Files.write(
        Files.createDirectory(home.resolve("cache")).resolve("big"), new byte[(4 << 20) + 1]);
    Files.createFile(home.resolve("cache/empty"));
    phone.shell(line -> sh(home, line.replaceFirst("^run-as a.b ", "")));

    JsonNode listed = server.readJson(FILES + "documents").path("files");

    assertThat(each(listed, "path")).containsExactlyInAnyOrderElementsOf(names);
    for (JsonNode file : listed) {
      assertThat(server.readResource(file.path("resourceUri").asString()).path("text").asString())
          .isEqualTo(file.path("name").asString().repeat(40));
    }
    assertThat(home.resolve("ran")).doesNotExist();
    assertThat(refusal(server, FILES + "documents/link").toString()).contains("has a link");
    assertThat(refusal(server, FILES + "documents/up/outside").toString()).contains("has a link");
    assertThat(refusal(server, FILES + "cache/big").toString()).contains("limit of 4 MiB");
    assertHas(server.readResource(FILES + "cache/empty"), "{'text':''}");
    assertThat(phone.pulled()).isEmpty();
  }

  @Test
  void noSecretComesOutInAFileAListOrAnError() {
    String secret = MockPhone.SECRET;
    phone.on("pullFile", args -> MockPhone.base64(("key=" + secret).getBytes(UTF_8)));
    assertHas(server.readResource(FILES + "cache/a"), "{'text':'key=•••'}");

    for (var charset : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16)) {
      phone.on("pullFile", args -> MockPhone.base64(("ÿ" + secret).getBytes(charset)));
      assertThat(refusal(server, FILES + "cache/a").toString()).contains("typed secret");
    }

    phone.on("listApps", args -> value(List.of(secret)));
    phone.on("deviceInfo", args -> MockPhone.fault("Refused " + secret));
    assertThat(server.readJson(APPS + "&type=all") + " " + server.readJson(LOCALIZATION))
        .contains("Refused •••")
        .doesNotContain(secret);
  }

  @Test
  void withoutTheShellMeasuringIsUnsupportedAndScrollsNothing() {
    ToolResult result = server.call("act", "{'steps':[{'action':'measureScroll'}]}");

    assertThat(result.error()).isEqualTo("UNSUPPORTED");
    assertThat(result.text()).contains("adb_shell");
    assertThat(phone.hub().commands("POST /actions")).isEmpty();
  }

  @Test
  void measuringResetsGfxinfoScrollsAndStoresWhatItReports() {
    AtomicInteger strokes = new AtomicInteger();
    phone
        .hub()
        .on(
            "POST /actions",
            request -> {
              phone
                  .hub()
                  .shows(
                      MockHub.android(
                          MockHub.node(
                              "TextView",
                              "text='Row " + "ABCDE".charAt(strokes.incrementAndGet()) + "'",
                              100,
                              300)));
              return value(null);
            });
    phone.answers("isKeyboardShown", "false");
    phone.shell(line -> value(line.equals("dumpsys gfxinfo app reset") ? "" : GFXINFO));

    server.call("act", "{'steps':[{'action':'measureScroll'}]}").ok();
    JsonNode result = server.readJson("automobile:performance-results").at("/results/0");

    assertThat(strokes).hasValue(4);
    assertHas(result, "{'deviceId':'R5','packageName':'app','passed':false}");
    assertHas(
        result.path("metrics"),
        "{'frameCount':5,'jankCount':1,'p50Ms':6,'p99Ms':24,'missedVsyncCount':1,'slowUiThreadCount':1,"
            + "'frameDeadlineMissedCount':1,'droppedFrames':2,'frameRateFps':80.0}");
    assertThat(result.has("simulated")).isFalse();
  }

  private static MockResponse sh(Path folder, String line) {
    ProcessBuilder command = new ProcessBuilder("sh", "-c", line).directory(folder.toFile());
    command.environment().put("LC_ALL", "C");
    try {
      return value(
          new String(
              command.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
