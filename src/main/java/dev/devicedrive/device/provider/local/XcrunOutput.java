package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the JSON lists of {@code simctl} and {@code devicectl}. Watches and TVs are left out. */
final class XcrunOutput {
  private static final Pattern IOS_RUNTIME = Pattern.compile(".*\\biOS[- ](\\d+(?:[-.]\\d+)*)");

  private XcrunOutput() {}

  static List<Device> simulators(String output) {
    List<Device> devices = new ArrayList<>();
    for (Map.Entry<String, JsonNode> runtime : list("simctl", output, "/devices").properties()) {
      Matcher ios = IOS_RUNTIME.matcher(runtime.getKey());
      if (ios.matches()) {
        runtime
            .getValue()
            .valueStream()
            .filter(
                simulator ->
                    simulator.path("isAvailable").asBoolean(true)
                        && simulator.path("udid").isString())
            .forEach(
                simulator -> devices.add(simulator(simulator, ios.group(1).replace('-', '.'))));
      }
    }
    return devices;
  }

  static List<Device> phones(String output) {
    return list("devicectl", output, "/result/devices")
        .valueStream()
        .filter(
            phone ->
                text(phone, "platform").matches("iOS|iPadOS")
                    && text(phone, "reality").matches("physical|"))
        .map(XcrunOutput::phone)
        .toList();
  }

  private static Device simulator(JsonNode simulator, String version) {
    Device.State state =
        switch (simulator.path("state").asString("")) {
          case "Booted" -> Device.State.AVAILABLE;
          case "Shutdown" -> Device.State.STOPPED;
          default -> Device.State.OFFLINE;
        };
    return LocalDevices.ios(
        simulator.path("udid").asString(),
        simulator.path("name").asString(""),
        version,
        state,
        true,
        state == Device.State.OFFLINE ? "Wait until it has booted or shut down." : "");
  }

  /**
   * Xcode remembers every phone that it has seen. One that is absent is offline, with nothing to
   * fix.
   */
  private static Device phone(JsonNode phone) {
    boolean absent = text(phone, "tunnelState", "state").equals("unavailable");
    String fix = "";
    if (!absent && !text(phone, "pairingState").equals("paired")) {
      fix = "Unlock it, plug it in and tap Trust, then pair it in Xcode's Devices window.";
    } else if (!absent && text(phone, "developerModeStatus").equals("disabled")) {
      fix = "Turn on Settings > Privacy & Security > Developer Mode on it.";
    }
    Device.State present = fix.isEmpty() ? Device.State.AVAILABLE : Device.State.UNAUTHORIZED;
    String udid = text(phone, "udid");
    return LocalDevices.ios(
        udid.isEmpty() ? phone.path("identifier").asString("") : udid,
        text(phone, "marketingName", "name"),
        text(phone, "osVersionNumber"),
        absent ? Device.State.OFFLINE : present,
        false,
        fix);
  }

  /**
   * The first of these fields. They lie in groups, which a newer devicectl nests under {@code
   * properties}.
   */
  private static String text(JsonNode phone, String... names) {
    List<JsonNode> groups =
        Stream.concat(phone.valueStream(), phone.path("properties").valueStream()).toList();
    return Stream.of(names)
        .flatMap(name -> groups.stream().map(group -> group.path(name)))
        .flatMap(field -> Json.text(field.isObject() ? field.path("stringValue") : field).stream())
        .findFirst()
        .orElse("");
  }

  private static JsonNode list(String program, String output, String pointer) {
    return Json.parse(output)
        .map(json -> json.at(pointer))
        .filter(JsonNode::isContainer)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.UPSTREAM_ERROR,
                    "%s gave no list of devices. It said %s."
                        .formatted(program, ProgramRunner.quoteEnd(output)),
                    AppleTooling.XCODE_FIX));
  }
}
