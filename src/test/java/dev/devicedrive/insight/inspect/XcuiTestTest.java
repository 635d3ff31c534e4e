package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.MockPhone.base64;
import static dev.devicedrive.insight.inspect.MockPhone.zip;
import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static dev.devicedrive.insight.inspect.Reads.each;
import static dev.devicedrive.insight.inspect.Reads.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The resources against the reply shapes of Appium's iOS driver. */
class XcuiTestTest extends OnMockPhone {
  private static final String FILES = "automobile:devices/R5/apps/a.b/files/";

  @Override
  String platform() {
    return "iOS";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a.b':{'CFBundleName':'Shop','UIFileSharingEnabled':true}}",
        "[{'a.b':{'CFBundleDisplayName':'Shop'}}]"
      })
  void appsHaveTheirDisplayNames(String listApps) {
    phone.answers("listApps", listApps);
    phone.answers("activeAppInfo", "{'bundleId':'a.b','pid':7}");

    assertHas(
        server.readJson("automobile:apps?deviceId=R5&search=shop").at("/devices/0/apps/0"),
        "{'packageName':'a.b','displayName':'Shop','type':'user','foreground':true}");
  }

  @Test
  void aSimulatorsAppsComeFromSimctl() {
    String plist =
        """
        {
            "com.apple.Preferences" =     {
                ApplicationType = System;
                CFBundleDisplayName = Settings;
                CFBundleIdentifier = "com.apple.Preferences";
            };
            "a.b" =     {
                ApplicationType = User;
                CFBundleDisplayName = "Caf\\U00e9 \\"One\\"";
                CFBundleIdentifier = "a.b";
                GroupContainers =         {
                    CFBundleIdentifier = "not.an.app";
                };
            };
        }
        """;
    phone.on(
        "listApps", args -> MockPhone.fault("Listing apps can only be performed on a real device"));
    phone.on("simctl", args -> MockHub.value(Map.of("stdout", plist, "code", 0)));

    JsonNode user = server.readJson("automobile:apps?deviceId=R5").at("/devices/0/apps");
    JsonNode system = server.readJson("automobile:apps?deviceId=R5&type=system");

    assertThat(user.findValuesAsString("displayName")).containsExactly("Café \"One\"");
    assertThat(system.findValuesAsString("packageName")).containsExactly("com.apple.Preferences");
  }

  @Test
  void aListThatTheDriverCannotGiveIsAnErrorAndNotEmpty() {
    phone.on("listApps", args -> MockPhone.fault("The installation proxy is locked"));
    assertThat(server.readJson("automobile:apps?deviceId=R5").path("error").asString())
        .contains("is locked");

    phone.answers("listApps", "null");
    assertHas(server.readJson("automobile:apps?deviceId=R5"), "{'code':'UPSTREAM_ERROR'}");
  }

  @Test
  void theLocaleCarriesTheUsersCalendarAndHours() {
    phone.answers(
        "deviceInfo",
        "{'currentLocale':'ar_SA@calendar=islamic-umalqura;hours=h23','timeZone':'Asia/Riyadh'}");

    assertHas(
        server.readJson("automobile:devices/R5/localization"),
        "{'platform':'ios','locale':'ar-SA','timeZone':'Asia/Riyadh','textDirection':'rtl','timeFormat':'24',"
            + "'calendarSystem':'islamic-umalqura','inferred':['textDirection']}");
  }

  @ParameterizedTest
  @CsvSource({"documents,Documents", "library,Library", "cache,Library/Caches", "tmp,tmp"})
  void aSimulatorSharesFourContainers(String container, String folder) {
    phone.answers("deviceInfo", "{'isSimulator':true}");
    phone.on("pullFolder", args -> base64(zip(3, List.of("Documents/", "Documents/é x.txt"))));
    phone.on("pullFile", args -> base64(new byte[] {-1, 0}));

    JsonNode file = server.readJson(FILES + container).at("/files/1");

    assertHas(
        file, "{'path':'Documents/é x.txt','byteCount':3,'lastModified':'2031-12-24T18:30:00Z'}");
    assertHas(server.readResource(file.path("resourceUri").asString()), "{'blob':'/wA='}");
    assertThat(phone.pulled())
        .containsExactly("@a.b:data/" + folder + "/", "@a.b:data/" + folder + "/Documents/é x.txt");
  }

  @Test
  void aRealIphonesListingDropsTheWrappingFolder() {
    phone.on("pullFolder", args -> base64(zip(3, List.of("Documents/", "Documents/a.txt"))));
    assertThat(each(server.readJson(FILES + "documents").path("files"), "path"))
        .containsExactly("a.txt");
    assertThat(phone.pulled()).containsExactly("@a.b:documents/");

    phone.on("pullFolder", args -> base64(zip(0, List.of())));
    assertHas(server.readJson(FILES + "documents"), "{'totalCount':0,'files':[]}");
  }

  @Test
  void aDriverWithoutTheMobileCommandIsAskedByTheOlderRoute() {
    phone
        .hub()
        .on(
            "POST /appium/device/pull_file",
            request -> base64(request.body().path("path").asString().getBytes(UTF_8)));

    assertHas(server.readResource(FILES + "documents/a.txt"), "{'text':'@a.b:documents/a.txt'}");
  }

  @Test
  void namesThatPointOutOfTheArchiveAreLeftOutAndCounted() {
    phone.on(
        "pullFolder",
        args -> base64(zip(1, List.of("ok", "../up", "/etc/x", "a/../../b", "..\\c"))));

    JsonNode listing = server.readJson(FILES + "documents");

    assertThat(each(listing.path("files"), "path")).containsExactly("ok");
    assertHas(listing, "{'unsafeNamesLeftOut':4}");
  }

  @Test
  void whatIsPastALimitIsRefused() {
    phone.on("pullFile", args -> base64(new byte[(4 << 20) + 1]));
    assertThat(refusal(server, FILES + "documents/a").toString())
        .contains("LIMIT_EXCEEDED", "4 MiB");

    assertThat(listingOf(new byte[(16 << 20) + 1])).contains("LIMIT_EXCEEDED", "16 MiB");
    assertThat(listingOf(zip(1 << 20, names(257)))).contains("LIMIT_EXCEEDED", "256 MiB");
    assertThat(listingOf(zip(0, names(50_001)))).contains("LIMIT_EXCEEDED", "50000 entries");
  }

  @Test
  void aDamagedArchiveIsAnErrorAndNotAShortList() {
    byte[] whole = zip(9, names(3));

    assertThat(listingOf(Arrays.copyOf(whole, 60))).contains("UPSTREAM_ERROR");
    assertThat(listingOf("<html>Bad gateway, please try later</html>".getBytes(UTF_8)))
        .contains("UPSTREAM_ERROR");
  }

  @Test
  void aDriversFailureLosesItsAbsolutePaths() {
    phone.on(
        "pullFile",
        args -> MockPhone.fault("EACCES: open '/Users/ada/Core Simulator/a' in /private/var/x"));

    assertThat(refusal(server, FILES + "documents/a").toString())
        .contains("EACCES")
        .doesNotContain("ada", "Simulator", "/private");
  }

  private String listingOf(byte[] archive) {
    phone.on("pullFolder", args -> base64(archive));
    return refusal(server, FILES + "documents").toString();
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(n -> "f" + n).toList();
  }
}
