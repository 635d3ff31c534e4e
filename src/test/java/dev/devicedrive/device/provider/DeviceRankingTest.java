package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.phone;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Limits;
import dev.devicedrive.device.provider.Device.State;
import dev.devicedrive.device.provider.DeviceRanking.Criteria;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DeviceRankingTest {
  private static final List<Device> DEVICES =
      List.of(
          phone("off", "Pixel 8", "15", State.OFFLINE),
          phone("busy", "Pixel 8", "14", State.IN_USE),
          phone("8a", "Pixel 8a", "15"),
          phone("pro", "Pixel 8 Pro", "14"),
          phone("8", "Pixel 8", "13"),
          phone("s9", "Galaxy S9+", "9"),
          phone("i17", "iPhone 15", "17.0"),
          phone("i17.10", "iPhone 15 Pro", "17.10"),
          phone("i17.2", "iPad Air", "17.2.1"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''      | pixel 8  | ''     | 8 pro 8a busy off",
        "''      | Pixel8   | 14     | pro busy",
        "ANDROID | ''       | 13+    | 8a pro 8 busy off",
        "android | ''       | >=15   | 8a off",
        "ios     | ''       | 17.*   | i17.10 i17.2 i17",
        "ios     | ''       | 17     | i17 i17.10 i17.2",
        "''      | ''       | 17.2+  | i17.10 i17.2",
        "''      | ''       | 17.1   | ''",
        "''      | ''       | 1      | ''",
        "''      | iP*      | iOS 17 | i17.10 i17.2 i17",
        "''      | *Pro     | *      | pro i17.10",
        "''      | S9+      | ''     | s9",
        "''      | Pixel .* | ''     | ''"
      })
  void freeDevicesComeFirstThenTheBestNameThenTheBestVersion(
      String platform, String name, String version, String expected) {
    assertThat(udids(DeviceRanking.rank(DEVICES, new Criteria(platform, name, version))))
        .isEqualTo(expected);
  }

  @Test
  void anUnreadableVersionShowsTheForms() {
    assertThat(fails(ErrorCode.BAD_INPUT, () -> new Criteria("", "", "modern")).next())
        .contains("13+");
  }

  @Test
  void alternativesAreThreeFreeDevicesOfThePlatformMostAlikeFirst() {
    assertThat(udids(DeviceRanking.alternatives(DEVICES.get(1), DEVICES))).isEqualTo("8 8a pro");
    assertThat(udids(DeviceRanking.alternatives(DEVICES.get(6), DEVICES)))
        .isEqualTo("i17.10 i17.2");
  }

  @Test
  void aHugeListIsCutBelowTheReplyLimitAndSaysWhereToGoOn() {
    List<Device> many = IntStream.range(0, 900).mapToObj(i -> phone("u" + i, "P", "14")).toList();
    JsonNode page =
        new DeviceQuery(Criteria.ANY, "", true, 5, Integer.MAX_VALUE)
            .answer(new Inventory(many, Map.of(), List.of()));
    assertThat(page.toString()).hasSizeLessThan(Limits.REPLY_CHARS);
    assertThat(page.path("total").asInt()).isEqualTo(900);
    assertThat(page.path("nextOffset").asInt()).isEqualTo(5 + page.path("devices").size());
  }

  private static String udids(List<Device> devices) {
    return devices.stream().map(Device::udid).collect(Collectors.joining(" "));
  }
}
