package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class AppLaunchTest {
  @TempDir Path workspace;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Android | 'app':'com.example.app'                             | 'appPackage':'com.example.app','noReset':true,'fullReset':false,'forceAppLaunch':true
          iOS     | 'app':'com.example.my-app'                          | 'bundleId':'com.example.my-app','noReset':true,'fullReset':false,'forceAppLaunch':true
          iOS     | 'app':'Shop.app','reset':true                       | 'app':'Shop.app','enforceAppInstall':true,'noReset':false
          Android | 'app':'shop.v2.apk','reset':true                    | 'app':'shop.v2.apk','enforceAppInstall':true,'noReset':false
          Android | 'capabilities':{'fullReset':true}                   | 'fullReset':true
          Android | 'capabilities':{'appium:noReset':'false'}           | 'noReset':'false'
          Android | 'capabilities':{'forceAppLaunch':false}             | 'noReset':true,'fullReset':false,'forceAppLaunch':false
          Android | 'capabilities':{'dontStopAppOnReset':true}          | 'noReset':true,'fullReset':false,'dontStopAppOnReset':true
          Android | 'browserName':'Chrome','capabilities':{'chromeOptions':{'args':[]}} | 'browserName':'Chrome','noReset':true,'fullReset':false,'chromeOptions':{'args':[],'androidKeepAppDataDir':true}
          Android | 'browserName':'Chrome','reset':true                 | 'browserName':'Chrome','noReset':false
          iOS     | 'browserName':'Safari'                              | 'browserName':'Safari','noReset':true,'fullReset':false
          linux   | 'browserName':'chrome'                              | 'browserName':'chrome'
          """)
  void onlyResetOrTheCallersOwnCapabilityErases(String platform, String arguments, String sent) {
    assertThat(prepared(platform, arguments)).isEqualTo(json("{" + sent + "}"));
  }

  @Test
  void aFileWinsOverAnAppOfThatId() throws IOException {
    Files.createDirectory(workspace.resolve("com.example.app"));

    assertThat(prepared("iOS", "'app':'com.example.app'").propertyNames())
        .contains("app")
        .doesNotContain("bundleId");
  }

  @Test
  void resetAgainstNoResetIsRefused() {
    assertThatThrownBy(() -> prepared("Android", "'reset':true,'capabilities':{'noReset':true}"))
        .hasMessageContaining("noReset");
  }

  /** The capabilities by their bare names, without the platform. */
  private ObjectNode prepared(String platform, String arguments) {
    StartRequest request = request("{'platformName':'" + platform + "'," + arguments + "}");
    ObjectNode bare = Json.object();
    AppLaunch.prepare(Capabilities.asked(request), request.reset(), workspace::resolve)
        .toJson()
        .forEachEntry((name, value) -> bare.set(CapabilityNames.bare(name), value));
    return bare.without("platformName");
  }
}
