package dev.devicedrive.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.ProviderChoice;
import dev.devicedrive.device.provider.StartRequests;
import dev.devicedrive.device.provider.remote.WebDriverProvider;
import dev.devicedrive.testing.FakeTime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderChoiceTest {
  @TempDir Path bin;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''                  | false | ''  | false | sandbox",
        "''                  | false | ''  | true  | chrome sandbox",
        "''                  | true  | ''  | true  | kobiton chrome",
        "','                 | false | url | false | webdriver",
        "' Sandbox, kobiton' | false | url | true  | kobiton sandbox"
      })
  void theSettingDecidesElseWhatIsSetUp(
      String setting, boolean kobiton, String url, boolean chromedriver, String expected)
      throws IOException {
    if (chromedriver) {
      StartRequests.script(bin.resolve("chromedriver"), "");
    }
    assertThat(String.join(" ", fleet(setting, url, kobiton).providers())).isEqualTo(expected);
  }

  @Test
  void aMisspeltProviderIsNamedWithTheNearestOne() {
    Fleet fleet = fleet("chrom", "", false);
    assertThat(StartRequests.fails(ErrorCode.BAD_INPUT, fleet::providers))
        .hasMessageContaining("Did you mean chrome?");
  }

  @Test
  void aDeviceOfAProviderThatIsOffIsRefusedWithTheHint() {
    assertThat(
            StartRequests.fails(
                    ErrorCode.UNSUPPORTED, () -> fleet("", "", false).device("Chrome-Tablet"))
                .next())
        .contains("chromedriver on PATH");
  }

  @Test
  void aSimulatedDeviceIsKnownByItsIdEvenWithABadSetting() {
    Fleet fleet = fleet("chrom", "", false);
    assertThat(fleet.isSimulated("sandbox-ios")).isTrue();
    assertThat(fleet.isSimulated("chrome-phone")).isFalse();
  }

  private Fleet fleet(String providers, String url, boolean kobiton) {
    Settings settings =
        new Settings(
            Map.of(
                ProviderChoice.SETTING,
                providers,
                WebDriverProvider.WEBDRIVER_URL,
                url,
                "KOBITON_USER",
                kobiton ? "ada" : "",
                "KOBITON_PORTAL",
                "http://127.0.0.1:1",
                "HOME",
                bin.toString(),
                "PATH",
                bin.toString()),
            bin);
    BaseServices base = BaseServices.of(settings, new FakeTime());
    return new FleetWiring(base, new KobitonWiring(base)).fleet().get();
  }
}
