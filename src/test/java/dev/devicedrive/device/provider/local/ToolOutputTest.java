package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Device.State;
import dev.devicedrive.device.provider.local.AdbOutput.Row;
import dev.devicedrive.testing.StoredText;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The parsers, on output in the shapes that the real tools print. */
class ToolOutputTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void adbsRowsAreReadAfterItsDaemonsLines(String lineEnd) {
    String output =
        """
        adb server version (40) doesn't match this client (41); killing unknown device
        * daemon started successfully
        List of devices attached
        emulator-5554          device product:sdk_gphone64_x86_64 model:sdk_gphone64_x86_64 device:emu64xa transport_id:1
        192.168.1.7:5555       device product:shiba model:Pixel_8 device:shiba transport_id:2
        adb-3A1-x (2)._adb-tls-connect._tcp device model:SM_S921B transport_id:3
        R58M12ABCDE            unauthorized usb:1-1 transport_id:4
        0123456789\tno permissions (user in plugdev group; are your udev rules wrong?); see [http://developer.android.com/tools/device.html] usb:1-2
        emulator-5556\toffline
        HT7A1\trecovery

        """
            .replace("\n", lineEnd);

    assertThat(AdbOutput.devices(output))
        .extracting(
            Row::serial, Row::model, Row::state, Row::isEmulator, row -> row.fix().isEmpty())
        .containsExactly(
            tuple("emulator-5554", "sdk gphone64 x86 64", State.AVAILABLE, true, true),
            tuple("192.168.1.7:5555", "Pixel 8", State.AVAILABLE, false, true),
            tuple("adb-3A1-x (2)._adb-tls-connect._tcp", "SM S921B", State.AVAILABLE, false, true),
            tuple("R58M12ABCDE", "", State.UNAUTHORIZED, false, false),
            tuple("0123456789", "", State.UNAUTHORIZED, false, false),
            tuple("emulator-5556", "", State.OFFLINE, true, false),
            tuple("HT7A1", "", State.OFFLINE, false, false));
  }

  @Test
  void outputThatIsNoListIsAFailureAndNotAnEmptyList() {
    fails(ErrorCode.UPSTREAM_ERROR, () -> AdbOutput.devices("cannot connect to daemon"));
    fails(
        ErrorCode.UPSTREAM_ERROR,
        () -> XcrunOutput.simulators("You have not agreed to the licence"));
    fails(
        ErrorCode.UPSTREAM_ERROR, () -> XcrunOutput.phones("{\"info\":{\"outcome\":\"failed\"}}"));
  }

  @Test
  void emulatorNamesAreTakenFromAmongLogLines() {
    assertThat(
            AdbOutput.avds(
                "INFO    | Storing crashdata in: /tmp/a\r\nPixel_8_API_34\r\n\r\nMedium_Phone_API_36.1\r\n"))
        .containsExactly("Pixel_8_API_34", "Medium_Phone_API_36.1");
    assertThat(AdbOutput.avdName("Pixel_8\r\nOK\r\n")).contains("Pixel_8");
    assertThat(AdbOutput.avdName("KO: authentication required\r\n")).isEmpty();
  }

  @Test
  void onlyUsableIosSimulatorsAreListed() {
    String output =
        """
        {"devices":{
          "com.apple.CoreSimulator.SimRuntime.iOS-17-5":[
            {"udid":"A","name":"iPhone 15","state":"Booted","isAvailable":true,"deviceTypeIdentifier":"x"},
            {"udid":"B","name":"iPad Air","state":"Shutdown","isAvailable":true},
            {"udid":"C","name":"iPhone SE","state":"Shutdown","isAvailable":false}],
          "com.apple.CoreSimulator.SimRuntime.iOS-16-0":[],
          "com.apple.CoreSimulator.SimRuntime.watchOS-10-5":[{"udid":"D","name":"Watch","state":"Booted","isAvailable":true}],
          "com.apple.CoreSimulator.SimRuntime.tvOS-17-5":[{"udid":"E","name":"TV","state":"Booted","isAvailable":true}]}}""";

    assertThat(XcrunOutput.simulators(output))
        .extracting(Device::udid, Device::deviceName, Device::platformVersion, Device::state)
        .containsExactly(
            tuple("A", "iPhone 15", "17.5", State.AVAILABLE),
            tuple("B", "iPad Air", "17.5", State.STOPPED));
  }

  @Test
  void iphonesAreKnownByUdidAndThoseNotReadyHaveTheirFix() {
    String nested =
        """
        {"identifier":"I","properties":{"hardware":{"udid":"F","platform":"iOS","marketingName":"iPhone 16","reality":"physical"},
         "software":{"osVersionNumber":"18.1"},"connection":{"pairingState":"paired"}}}""";
    String all =
        String.join(
            ",",
            phone("A", "iOS", "paired", "disconnected", "enabled"),
            phone("B", "iOS", "unpaired", "disconnected", "enabled"),
            phone("C", "iOS", "paired", "connected", "disabled"),
            phone("D", "iOS", "paired", "unavailable", "enabled"),
            phone("E", "watchOS", "paired", "connected", "enabled"),
            nested);

    List<Device> phones = XcrunOutput.phones("{\"result\":{\"devices\":[" + all + "]}}");

    assertThat(phones)
        .extracting(Device::udid, Device::platformVersion, Device::state)
        .containsExactly(
            tuple("A", "17.5.1", State.AVAILABLE),
            tuple("B", "17.5.1", State.UNAUTHORIZED),
            tuple("C", "17.5.1", State.UNAUTHORIZED),
            tuple("D", "17.5.1", State.OFFLINE),
            tuple("F", "18.1", State.AVAILABLE));
    assertThat(phones.get(1).fix()).contains("Trust");
    assertThat(phones.get(2).fix()).contains("Developer Mode");
    assertThat(phones).noneMatch(Device::virtual);
  }

  @ParameterizedTest
  @CsvSource({
    "v18.20.4,false",
    "v20.18.0,false",
    "v20.19.0,true",
    "v21.7.3,false",
    "v22.11.0,false",
    "v22.12.0,true",
    "v23.1.0,false",
    "v24.0.0,true",
    "v26.1.0,true",
    "bun,false"
  })
  void thePinsAreInstalledOnlyForANodeThatTheyRunOn(String version, boolean fits) {
    assertThat(AppiumDriverPin.fitsNode(version)).isEqualTo(fits);
  }

  @Test
  void thePinsAreTheVersionsThatTheDriverTestsRun() {
    assertThat(
            StoredText.of(Path.of(".ci/backends"))
                .lines()
                .filter(line -> line.startsWith("drivers3="))
                .findFirst()
                .orElseThrow())
        .contains(AppiumDriverPin.ANDROID.packages())
        .contains(AppiumDriverPin.IOS.packages());
  }

  private static String phone(
      String udid, String platform, String pairing, String tunnel, String developerMode) {
    return """
        {"identifier":"not-the-udid","capabilities":[{"name":"Pair"}],
         "hardwareProperties":{"udid":"%s","platform":"%s","marketingName":"iPhone 15","reality":"physical"},
         "connectionProperties":{"pairingState":"%s","transportType":"wired","tunnelState":"%s"},
         "deviceProperties":{"name":"Ada's phone","osVersionNumber":"17.5.1","developerModeStatus":"%s"}}"""
        .formatted(udid, platform, pairing, tunnel, developerMode);
  }
}
