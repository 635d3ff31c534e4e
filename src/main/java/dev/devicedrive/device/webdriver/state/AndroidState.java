package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.OriginalSettings;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.step.SetNetworkStep;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The state of a phone or an emulator behind UiAutomator2. */
final class AndroidState extends PhoneState {
  private static final String PREFIX = "android.permission.";
  private static final Map<String, List<String>> PERMISSIONS =
      Map.of(
          "camera", List.of("CAMERA"),
          "location", List.of("ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"),
          "microphone", List.of("RECORD_AUDIO"),
          "notifications", List.of("POST_NOTIFICATIONS"),
          "photos",
              List.of(
                  "READ_EXTERNAL_STORAGE",
                  "READ_MEDIA_IMAGES",
                  "READ_MEDIA_VIDEO",
                  "READ_MEDIA_VISUAL_USER_SELECTED"),
          "contacts", List.of("READ_CONTACTS", "WRITE_CONTACTS"));

  /** An app may ask for these on an older Android too, which does not know them. */
  private static final Map<String, Integer> SINCE_API_LEVEL =
      Map.of(
          "POST_NOTIFICATIONS",
          33,
          "READ_MEDIA_IMAGES",
          33,
          "READ_MEDIA_VIDEO",
          33,
          "READ_MEDIA_VISUAL_USER_SELECTED",
          34);

  /** The serial of a device that adb reaches over the network: an address, or a service's name. */
  private static final Pattern NETWORK_SERIAL = Pattern.compile(".*:\\d+|.*\\._adb.*\\._tcp.*");

  private static final String WIFI = "wifi";
  private static final String DATA = "data";
  private static final String AIRPLANE = "airplaneMode";
  private static final List<String> SWITCHES = List.of(WIFI, DATA, AIRPLANE);
  private static final int ENROLLED_FINGER = 1;
  private static final int OTHER_FINGER = 9999;

  private final ObjectNode capabilities;

  AndroidState(Wire wire, ObjectNode capabilities, OriginalSettings originals, Time time) {
    super(wire, originals, time, "appId");
    this.capabilities = capabilities;
  }

  @Override
  public void setPermission(String appId, String name, boolean granted) {
    int apiLevel =
        capability(capabilities, "deviceApiLevel")
            .filter(level -> level.matches("\\d{1,3}"))
            .map(Integer::valueOf)
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    List<String> requested =
        permissions(appId, "requested")
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "This server has no command to read or change permissions.",
                        "Answer the app's prompt with alert."));
    List<String> wanted =
        PERMISSIONS.getOrDefault(name.toLowerCase(Locale.ROOT), List.of(name)).stream()
            .filter(one -> SINCE_API_LEVEL.getOrDefault(one, 0) <= apiLevel)
            .map(one -> one.contains(".") ? one : PREFIX + one.toUpperCase(Locale.ROOT))
            .filter(requested::contains)
            .toList();
    if (wanted.isEmpty()) {
      throw Failure.unsupported(
              "%s asks for no %s permission on this Android, so there is none to set."
                  .formatted(Json.quote(appId), Json.quote(name)),
              "Name one of permissions, or go on without it.")
          .with("permissions", requested.stream().map(one -> one.replace(PREFIX, "")).toList());
    }
    wanted.forEach(
        one -> changes.change(permission(appId, one), now -> granted ? "grant" : "revoke"));
  }

  @Override
  public void setAppearance(boolean dark) {
    changes.change(appearance(), now -> dark ? "yes" : "no");
  }

  @Override
  public void setNetwork(SetNetworkStep.Network network) {
    if (network != SetNetworkStep.Network.ONLINE
        && capability(capabilities, "udid", "deviceUDID", "deviceName")
            .anyMatch(NETWORK_SERIAL.asMatchPredicate())) {
      throw Failure.unsupported(
          "adb reaches this device over the network, so that would cut our own link to it. Nothing was changed.",
          "Attach the phone by USB, or use an emulator.");
    }
    switch (network) {
      case OFFLINE -> changes.change(network(), now -> now.contains(AIRPLANE) ? AIRPLANE : "");
      case SLOW -> {
        orUnsupported(
            "Only an emulator's network can be slowed.",
            "Use offline, an emulator or Chrome.",
            () -> changes.change(speed(), now -> "edge"));
        // An emulator slows only its mobile data.
        changes.change(network(), now -> DATA);
      }
      case ONLINE -> {
        if (changes.original(speed().name()).isPresent()) {
          putBack(speed().name());
        }
        changes.change(network(), now -> online(changes.original(network().name()).orElse(now)));
      }
    }
  }

  @Override
  public Optional<String> presentBiometric(boolean match) {
    orUnsupported(
        "Only an emulator's fingerprint sensor can be operated.",
        "Use the prompt's PIN, or an emulator.",
        () -> run("fingerprint", Map.of("fingerprintId", match ? ENROLLED_FINGER : OTHER_FINGER)));
    return Optional.empty();
  }

  /** A folder of our own keeps the user's file of the same name from being overwritten. */
  @Override
  public String addFile(UploadFile file) {
    String folder =
        file.type().startsWith("image/")
            ? "Pictures"
            : file.type().startsWith("video/") ? "Movies" : "Download";
    String path = "/sdcard/%s/device-drive/%s".formatted(folder, file.plainName());
    push(path, file);
    return path;
  }

  @Override
  void resetLocation() {
    run("resetGeolocation", Map.of());
  }

  @Override
  Optional<String> appInFront() {
    return Json.text(ask("getCurrentPackage", Map.of()));
  }

  @Override
  Optional<Setting> setting(List<String> nameParts) {
    return Stream.concat(
            Stream.of(
                appearance(),
                network(),
                speed(),
                new Setting(
                    LOCALE, () -> locale(wire), tag -> setLocale(Locale.forLanguageTag(tag)))),
            nameParts.size() == 3
                ? Stream.of(permission(nameParts.get(1), nameParts.get(2)))
                : Stream.empty())
        .filter(setting -> setting.name().equals(String.join(" ", nameParts)))
        .findFirst();
  }

  /** Mobile data may cost its owner money, so it is on only if it was. */
  private static String online(String switches) {
    boolean connected = switches.contains(WIFI) || switches.equals(DATA);
    return connected ? switches : switches.contains(DATA) ? WIFI + "," + DATA : WIFI;
  }

  private Setting appearance() {
    return new Setting(
        "appearance",
        () -> Json.text(ask("getUiMode", Map.of("mode", "night"))),
        value -> run("setUiMode", Map.of("mode", "night", "value", value)));
  }

  /** Its value lists the switches that are on. */
  private Setting network() {
    return new Setting(
        "network",
        () ->
            Optional.of(ask("getConnectivity", Map.of()))
                .filter(state -> state.has(WIFI))
                .map(
                    state ->
                        SWITCHES.stream()
                            .filter(name -> state.path(name).asBoolean(false))
                            .collect(Collectors.joining(","))),
        value ->
            run(
                "setConnectivity",
                SWITCHES.stream().collect(Collectors.toMap(name -> name, value::contains))));
  }

  private Setting speed() {
    return Setting.unreadable(
        "speed", "full", value -> run("networkSpeed", Map.of("speed", value)));
  }

  private Setting permission(String appId, String name) {
    return new Setting(
        "permission " + appId + " " + name,
        () ->
            permissions(appId, "granted")
                .map(granted -> granted.contains(name) ? "grant" : "revoke"),
        action ->
            run(
                "changePermissions",
                Map.of("permissions", List.of(name), "appPackage", appId, "action", action)));
  }

  private Optional<List<String>> permissions(String appId, String type) {
    return Optional.of(ask("getPermissions", Map.of("type", type, "appPackage", appId)))
        .filter(JsonNode::isArray)
        .map(names -> names.valueStream().flatMap(name -> Json.text(name).stream()).toList());
  }

  /** The driver sets a locale only as a session starts, so this asks its helper app as it would. */
  private void setLocale(Locale locale) {
    List<List<String>> extras =
        Stream.of(
                List.of("s", "lang", locale.getLanguage()),
                List.of("s", "country", locale.getCountry()),
                List.of("s", "script", locale.getScript()))
            .filter(extra -> !extra.get(2).isEmpty())
            .toList();
    run(
        "broadcast",
        Map.of(
            "action",
            "io.appium.settings.locale",
            "component",
            "io.appium.settings/.receivers.LocaleSettingReceiver",
            "extras",
            extras));
  }
}
