package dev.devicedrive.insight.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceLocaleTest {
  @ParameterizedTest
  @CsvSource({
    "en_US,en-US,ltr,,",
    "zh_CN_#Hans,zh-Hans-CN,ltr,,",
    "zh-Hans_CN,zh-Hans-CN,ltr,,",
    "pa_PK_#Arab,pa-Arab-PK,rtl,,",
    "sd-Deva-IN,sd-Deva-IN,ltr,,",
    "fa_IR,fa-IR,rtl,,",
    "es_419,es-419,ltr,,",
    "en_US_#u-ca-hebrew-hc-h23,en-US,ltr,hebrew,24",
    "th_TH@calendar=gregorian,th-TH,ltr,gregory,"
  })
  void readsEachPlatformsSpelling(
      String text, String tag, String direction, String calendar, String hours) {
    DeviceLocale locale = DeviceLocale.parse(text).orElseThrow();

    assertThat(locale.tag()).isEqualTo(tag);
    assertThat(locale.direction()).isEqualTo(direction);
    assertThat(locale.chosenCalendar()).isEqualTo(Optional.ofNullable(calendar));
    assertThat(locale.chosenHours()).isEqualTo(Optional.ofNullable(hours));
  }

  @Test
  void guessesNothingWhereItCouldBeWrong() {
    assertThat(DeviceLocale.parse("unknown")).isEmpty();
    assertThat(DeviceLocale.parse("th_TH").orElseThrow().usualCalendar()).isEmpty();
  }
}
