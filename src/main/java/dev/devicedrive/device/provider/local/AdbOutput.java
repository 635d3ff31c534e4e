package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.Device;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code adb} and {@code emulator} print. */
final class AdbOutput {
  private static final String HEADING = "List of devices attached";

  /** A wireless serial may hold a colon or a space. */
  private static final Pattern ROW =
      Pattern.compile(
          "(\\S.*?)\\s+(device|offline|unauthorized|authorizing|connecting|no permissions|recovery|rescue|sideload|bootloader|detached|unknown)(\\s.*)?");

  private static final Pattern DRIVER_FORWARD =
      Pattern.compile("(?m)^(.+) tcp:(\\d{1,5}) tcp:6790$");
  private static final Pattern MODEL = Pattern.compile("\\bmodel:(\\S+)");
  private static final Pattern AVD = Pattern.compile("\\w[\\w.-]*");

  /** One row of {@code adb devices -l}. The model is empty until the phone lets adb in. */
  record Row(String serial, String status, String model) {
    boolean isEmulator() {
      return serial.matches("emulator-\\d+");
    }

    Device.State state() {
      return switch (status) {
        case "device" -> Device.State.AVAILABLE;
        case "unauthorized", "authorizing", "no permissions" -> Device.State.UNAUTHORIZED;
        default -> Device.State.OFFLINE;
      };
    }

    String fix() {
      return switch (status) {
        case "device" -> "";
        case "unauthorized", "authorizing" ->
            "Unlock it and accept \"Allow USB debugging?\". If no prompt shows, plug it in again.";
        case "no permissions" ->
            "Add a udev rule for it, join the plugdev group, and plug it in again.";
        case "offline", "connecting" ->
            isEmulator()
                ? "Wait until it has booted. If it stays offline, restart it."
                : "Plug it in again, or run `adb reconnect offline`.";
        default -> "Restart it into Android: adb shows it as " + status + ".";
      };
    }
  }

  private AdbOutput() {}

  static List<Row> devices(String output) {
    if (!output.contains(HEADING)) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "adb gave no list of devices. It said %s.".formatted(ProgramRunner.quoteEnd(output)),
          AndroidTooling.ADB_FIX);
    }
    return output
        .lines()
        .dropWhile(line -> !line.contains(HEADING))
        .skip(1)
        .map(line -> ROW.matcher(line.strip()))
        .filter(Matcher::matches)
        .map(
            row ->
                new Row(
                    row.group(1),
                    row.group(2),
                    MODEL
                        .matcher(row.group())
                        .results()
                        .map(model -> model.group(1).replace('_', ' '))
                        .findFirst()
                        .orElse("")))
        .toList();
  }

  /** The names that {@code emulator -list-avds} prints among its log lines. */
  static List<String> avds(String output) {
    return output.lines().map(String::strip).filter(AVD.asMatchPredicate()).distinct().toList();
  }

  /** The console answers {@code avd name} with the name and then OK. */
  static Optional<String> avdName(String output) {
    return avds(output).stream().filter(line -> !line.equals("OK")).findFirst();
  }

  /**
   * The ports that {@code adb forward --list} shows as leading to this device's UiAutomator2
   * server.
   */
  static List<Integer> driverPorts(String output, Predicate<String> serial) {
    return DRIVER_FORWARD
        .matcher(output)
        .results()
        .filter(row -> serial.test(row.group(1)))
        .map(row -> Integer.valueOf(row.group(2)))
        .toList();
  }
}
