package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static dev.devicedrive.insight.inspect.Reads.each;
import static dev.devicedrive.insight.inspect.Reads.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SandboxResourcesTest {
  private static final String SHOP = "dev.devicedrive.shop";
  private static final String ANDROID =
      "automobile:devices/sandbox-android/apps/" + SHOP + "/files/";
  private static final String IOS = "automobile:devices/sandbox-ios/apps/" + SHOP + "/files/";

  private static ServerClient server;
  private static String android;
  private static String ios;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    server =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_SANDBOX_DEVICES", "3")
            .env("DEVICE_DRIVE_SANDBOX_OFFLINE", "sandbox-android-3")
            .startInProcess();
    android = server.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
    ios = server.call("startSession", "{'udid':'sandbox-ios'}").ok().field("sessionId");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void listsWhatCanBeReadAsItIsAndTemplatesForTheRest() {
    List<String> plain =
        each(server.request("resources/list", "{}").at("/result/resources"), "uri");
    List<String> templates =
        each(
            server.request("resources/templates/list", "{}").at("/result/resourceTemplates"),
            "uriTemplate");

    assertThat(plain)
        .containsExactlyInAnyOrder(
            "automobile:navigation/graph",
            "automobile:devices/booted",
            "automobile:test-timings",
            "automobile:performance-results")
        .allSatisfy(uri -> assertThat(server.readJson(uri).isObject()).isTrue());
    assertThat(templates)
        .contains(
            "automobile:devices/booted/{platform}", "automobile:devices/{deviceId}/localization")
        .anyMatch(uri -> uri.startsWith("automobile:apps{?deviceId,"))
        .anyMatch(uri -> uri.endsWith("/files/{container}/{path}"));
  }

  @Test
  void bootedDevicesAreTheOnlineOnesWithTheirSessions() {
    JsonNode all = server.readJson("automobile:devices/booted");

    assertHas(
        all,
        "{'totalCount':3,'androidCount':2,'iosCount':1,'virtualCount':3,'physicalCount':0,'simulated':true}");
    assertHas(all.path("poolStatus"), "{'idle':1,'assigned':2,'error':0,'total':3}");
    assertThat(each(all.path("devices"), "assignedSession")).containsExactly(android, ios, "");
    assertHas(
        all.at("/devices/2"),
        "{'name':'Pixel 8','platform':'android','deviceId':'sandbox-android-2','status':'booted','poolStatus':'idle'}");
    assertHas(
        server.readJson("automobile:devices/booted/iOS"), "{'totalCount':1,'androidCount':0}");
  }

  @Test
  void appsTakeTheirKeysInAnyOrder() {
    JsonNode user = server.readJson("automobile:apps?deviceId=sandbox-android");
    JsonNode system =
        server.readJson(
            "automobile:apps?type=system&profile=0&search=SETT&platform=android&deviceId=sandbox%2Dandroid");
    JsonNode labelled =
        server.readJson("automobile:apps?search=calendar&deviceId=sandbox-ios&type=all");

    assertHas(user, "{'totalCount':2,'deviceCount':1,'observationComplete':true,'simulated':true}");
    assertHas(
        user.at("/devices/0/apps/0"),
        "{'packageName':'" + SHOP + "','type':'user','foreground':true,'recent':true}");
    assertThat(each(system.at("/devices/0/apps"), "packageName"))
        .containsExactly("com.android.settings");
    assertHas(
        labelled.at("/devices/0/apps/0"),
        "{'displayName':'Calendar','type':'system','recent':null}");
    assertThat(labelled.at("/unavailable/recent").asString()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "apps|BAD_INPUT|deviceId",
        "apps?deviceId=sandbox-android&serch=x|BAD_INPUT|search",
        "apps?deviceId=sandbox-android&type=mine|BAD_INPUT|user, system, all",
        "apps?deviceId=sandbox-android&platform=ios|BAD_INPUT|android",
        "apps?deviceId=sandbox-android&profile=10|UPSTREAM_ERROR|user 10",
        "apps?deviceId=sandbox-ios&profile=10|UNSUPPORTED|profiles",
        "apps?deviceId=sandbox-android-2|NO_SUCH_SESSION|no open session",
        "apps?deviceId=nobody|BAD_INPUT|No device",
        "devices/sandbox-android-2/localization|NO_SUCH_SESSION|no open session",
        "devices/sandbox-android/localization?x=1|BAD_INPUT|no query",
        "devices/booted/windows|BAD_INPUT|android or ios",
        "test-timings?limit=5001|BAD_INPUT|5000",
        "test-timings?class=a|BAD_INPUT|testClass",
        "performance-results?startTime=yesterday|BAD_INPUT|startTime",
        "performance-results?device=a|BAD_INPUT|deviceId"
      })
  void whatCannotBeAnsweredIsAnErrorThatSaysWhyAndNoList(String uri, String code, String words) {
    JsonNode reply = server.readJson("automobile:" + uri);

    assertThat(reply.path("error").asString()).contains(words);
    assertThat(reply.path("code").asString()).isEqualTo(code);
    assertThat(reply.path("next").asString()).isNotEmpty();
    assertThat(reply.has("totalCount")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "automobile:nothing,-32002", "file:///notes,-32002", "automobile:devices/booted/ios/x,-32002",
    "automobile:apps?deviceId=%zz,-32602", "automobile:apps?deviceId=%ff,-32602",
        "automobile:apps?deviceId=a&deviceId=b,-32602"
  })
  void aUriThatCannotBeRoutedIsAProtocolError(String uri, int code) {
    assertThat(refusal(server, uri).path("code").asInt()).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(strings = {ANDROID, IOS})
  void everyListedFileCanBeReadByItsUri(String files) {
    JsonNode listing = server.readJson(files + "documents");
    Map<String, JsonNode> byPath = new HashMap<>();
    listing.path("files").forEach(file -> byPath.put(file.path("path").asString(), file));
    JsonNode text =
        server.readResource(byPath.get("notes/packing list.txt").path("resourceUri").asString());
    JsonNode blob =
        server.readResource(byPath.get("images/trail map.bin").path("resourceUri").asString());

    assertHas(
        listing,
        "{'appId':'" + SHOP + "','container':'documents','totalCount':8,'simulated':true}");
    assertThat(listing.toString()).doesNotContain("/data/", "Documents");
    assertHas(byPath.get("order history/2026"), "{'name':'2026','isDirectory':true}");
    assertHas(byPath.get("images/trail map.bin"), "{'isDirectory':false,'byteCount':256}");
    assertHas(
        text, "{'mimeType':'text/plain; charset=utf-8','text':'Tent\\nStove\\nCafé au lait ☕\\n'}");
    byte[] bytes = Base64.getDecoder().decode(blob.path("blob").asString());
    assertThat(IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xff).toArray())
        .isEqualTo(IntStream.range(0, 256).toArray());
    assertThat(
            server
                .readResource(files + "documents/order%20history%2F2026%2Forder 1001.txt")
                .path("text")
                .asString())
        .contains("Trail Backpack");
  }

  @ParameterizedTest
  @CsvSource({
    "cache,catalog.etag,simulated-1",
    "tmp,draft order.txt,Nothing yet",
    "externalFiles,exports/orders.csv,1001"
  })
  void androidHasThreeMoreContainers(String container, String path, String content) {
    JsonNode files = server.readJson(ANDROID + container).path("files");

    assertThat(each(files, "path")).contains(path);
    assertThat(each(files, "lastModified")).allMatch(time -> time.endsWith("Z"));
    assertThat(server.readResource(ANDROID + container + "/" + path).path("text").asString())
        .contains(content);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ANDROID + "library|-32603|no library",
        IOS + "cache|-32603|only documents",
        IOS + "externalFiles|-32603|no externalFiles",
        ANDROID + "pictures|-32602|externalFiles",
        ANDROID + "documents/absent.txt|-32002|no such file",
        IOS + "documents/absent.txt|-32002|no such file",
        ANDROID + "documents/notes|-32602|folder",
        IOS + "documents/notes|-32602|folder",
        "automobile:devices/sandbox-android/apps/com.absent/files/cache|-32002|not installed",
        "automobile:devices/sandbox-android/apps/com.android.settings/files/cache|-32603|not debuggable",
        "automobile:devices/sandbox-android-2/apps/a.b/files/cache|-32603|no open session"
      })
  void aFailureAboutFilesIsAProtocolErrorWithNoDevicePath(String uri, int code, String words) {
    JsonNode error = refusal(server, uri);

    assertThat(error.path("code").asInt()).isEqualTo(code);
    assertThat(error.toString()).contains(words).doesNotContain("/data/", "/Documents");
  }

  @Test
  void localizationSaysWhatWasInferredAndWhatIsUnknown() {
    assertHas(
        server.readJson("automobile:devices/sandbox-android/localization"),
        "{'deviceId':'sandbox-android','platform':'android','locale':'en-US','timeZone':'America/New_York',"
            + "'textDirection':'ltr','timeFormat':'12','calendarSystem':'gregory','success':true,'simulated':true,"
            + "'inferred':['textDirection','calendarSystem']}");
    JsonNode iphone = server.readJson("automobile:devices/sandbox-ios/localization");
    assertHas(iphone, "{'locale':'en-US','timeFormat':null}");
    assertThat(iphone.path("unavailable").propertyNames()).containsExactly("timeFormat");
  }

  @Test
  void measuringAScrollFillsThePerformanceResultsAndNothingElseDoes() {
    assertThat(act(ios, "{'action':'measureScroll'}").error()).isEqualTo("UNSUPPORTED");
    assertThat(act(android, "{'action':'measureScroll'}").error()).isEqualTo("NOT_INTERACTABLE");
    assertHas(server.readJson("automobile:performance-results"), "{'results':[],'hasMore':false}");

    act(android, "{'action':'tap','target':'Browse as guest'}").ok();
    JsonNode value =
        act(android, "{'action':'measureScroll','target':'Add','near':'Trail Backpack'}")
            .ok()
            .json()
            .path("value");
    JsonNode result =
        server.readJson("automobile:performance-results?deviceId=sandbox-android").at("/results/0");

    assertThat(value.path("frameRateFps").asDouble()).isBetween(50.0, 59.9);
    assertThat(value.path("droppedFrames").asInt()).isPositive();
    assertHas(
        result, "{'packageName':'" + SHOP + "','sessionId':'" + android + "','simulated':true}");
    assertThat(result.at("/metrics/p99Ms")).isEqualTo(value.path("p99Ms"));
    assertThat(result.at("/metrics/cpuUsagePercent").isNull()).isTrue();
    assertThat(server.call("screen", "{'sessionId':'" + android + "','xmlOnly':true}").list())
        .contains("Trail Backpack");
  }

  private static ToolResult act(String session, String step) {
    return server.call("act", "{'sessionId':'" + session + "','steps':[" + step + "]}");
  }
}
