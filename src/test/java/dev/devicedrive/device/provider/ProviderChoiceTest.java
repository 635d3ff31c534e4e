package dev.devicedrive.device.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Settings;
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
    assertThat(String.join(" ", ProviderChoice.of(settings(setting, url), () -> kobiton)))
        .isEqualTo(expected);
  }

  @Test
  void aMisspeltProviderIsNamedWithTheNearestOne() {
    Settings settings = settings("chrom", "");
    assertThat(
            StartRequests.fails(
                ErrorCode.BAD_INPUT, () -> ProviderChoice.of(settings, () -> false)))
        .hasMessageContaining("Did you mean chrome?");
  }

  private Settings settings(String providers, String url) {
    return new Settings(
        Map.of(
            ProviderChoice.SETTING,
            providers,
            ProviderChoice.WEBDRIVER_URL,
            url,
            "PATH",
            bin.toString()),
        bin);
  }
}
