package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The resources of local devices with no session. The phone's shell lines run in a real sh. */
@EnabledOnOs(OS.LINUX)
class LocalResourcesTest {
  private static final String HOSTILE = "a b'; touch ran; $(touch ran) `touch ran`.txt";

  @TempDir Path scratch;
  private FakeMachine machine;
  @AutoClose private InProcessServer server;

  @BeforeEach
  void plugIn() throws IOException {
    machine = new FakeMachine(scratch);
    machine.phone("R58M", "device model:SM_S921B");
    machine.avd("Tablet", "emulator-5556");
    machine.xcode();
    machine.write("xcode/booted", "");
    server = machine.launch().env("DEVICE_DRIVE_PROVIDERS", "local").startInProcess();
  }

  @Test
  void bootedHasTheRunningDevicesAsLocalAndNoStoppedOne() {
    JsonNode booted = server.readJson("automobile:devices/booted");
    assertThat(booted.findValuesAsString("deviceId"))
        .containsExactly("R58M", FakeMachine.SIMULATOR);
    assertThat(booted.findValuesAsString("source")).containsOnly("local");
    assertThat(booted.path("physicalCount").asInt()).isOne();
  }

  @Test
  void aStoppedDeviceIsNotBootedToAnswer() {
    assertThat(server.readJson("automobile:apps?deviceId=Tablet").path("code").asString())
        .isEqualTo("DEVICE_UNAVAILABLE");
    assertThat(machine.running()).containsExactly("R58M");
  }

  @Test
  void aPhonesAppsAndLocaleComeThroughAdb() throws IOException {
    program("pm", "[ \"$3\" = -3 ] && echo package:com.shop && echo package:com.notes");
    program("dumpsys", "echo '  mFocusedApp=ActivityRecord{91d04b6 u0 com.shop/.Main t12}'");
    program("settings", "echo 24");
    machine.write("running/R58M/persist.sys.locale", "ar-EG\n");
    machine.write("running/R58M/persist.sys.timezone", "Africa/Cairo\n");

    JsonNode apps = server.readJson("automobile:apps?deviceId=R58M");
    assertThat(apps.findValuesAsString("packageName")).containsExactly("com.notes", "com.shop");
    assertThat(apps.findValuesAsString("foreground")).containsExactly("false", "true");
    assertThat(server.readJson("automobile:devices/R58M/localization").toString())
        .contains("\"ar-EG\"", "Africa/Cairo", "\"rtl\"", "\"24\"");
  }

  @Test
  void aFileNameWithShellSyntaxIsReadAndNeverRun() throws IOException {
    program("run-as", "shift; exec \"$@\"");
    machine.write("running/R58M/files/" + HOSTILE, "kept");

    JsonNode file =
        server.readJson("automobile:devices/R58M/apps/com.shop/files/documents").at("/files/0");

    assertThat(file.path("name").asString()).isEqualTo(HOSTILE);
    assertThat(server.readResource(file.path("resourceUri").asString()).path("text").asString())
        .isEqualTo("kept");
    assertThat(machine.state.resolve("running/R58M/ran")).doesNotExist();
    assertThat(failure("automobile:devices/R58M/apps/com.shop/files/documents/none"))
        .contains("no such file");
  }

  @Test
  void aSimulatorsAppsAndLocaleComeThroughSimctl() throws IOException {
    machine.write("xcode/AppleLocale", "de_DE\n");
    machine.write(
        "xcode/apps",
        """
        {
            "com.shop" =     {
                ApplicationType = User;
                CFBundleDisplayName = Shop;
                CFBundleIdentifier = "com.shop";
            };
        }
        """);
    assertThat(
            server
                .readJson("automobile:apps?deviceId=" + FakeMachine.SIMULATOR)
                .findValuesAsString("displayName"))
        .containsExactly("Shop");
    assertThat(
            server
                .readJson("automobile:devices/%s/localization".formatted(FakeMachine.SIMULATOR))
                .path("locale")
                .asString())
        .isEqualTo("de-DE");
  }

  @Test
  void aSimulatorsFilesAreReadButNoLinkLeadsOutOfTheirContainer() throws IOException {
    machine.write("xcode/data/com.shop/Documents/notes/" + HOSTILE, "kept");
    machine.write("outside/private.txt", "private");
    FakeMachine.link(
        machine.state.resolve("xcode/data/com.shop/Documents/out"),
        machine.state.resolve("outside"));
    String documents =
        "automobile:devices/%s/apps/com.shop/files/documents".formatted(FakeMachine.SIMULATOR);

    JsonNode listing = server.readJson(documents);

    assertThat(listing.findValuesAsString("path")).containsExactly("notes", "notes/" + HOSTILE);
    assertThat(
            server
                .readResource(listing.at("/files/1/resourceUri").asString())
                .path("text")
                .asString())
        .isEqualTo("kept");
    assertThat(failure(documents + "/out/private.txt")).contains("has a link");
    assertThat(failure(documents.replace("com.shop", "com.none"))).contains("no such file");
  }

  private String failure(String uri) {
    return server.request("resources/read", Map.of("uri", uri)).path("error").toString();
  }

  private void program(String name, String body) throws IOException {
    script(machine.state.resolve("running/R58M/bin/" + name), body);
  }
}
