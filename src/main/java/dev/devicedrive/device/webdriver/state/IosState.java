package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Locales;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.OriginalSettings;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.step.SetNetworkStep;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The state of an iPhone or a simulator behind XCUITest. Apple opens much of it only on a
 * simulator.
 */
final class IosState extends PhoneState {
  private static final Pattern SIMULATOR_UDID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** The permissions that the driver can read on a simulator. */
  private static final Set<String> READABLE =
      Set.of(
          "calendar",
          "camera",
          "contacts",
          "homekit",
          "microphone",
          "photos",
          "reminders",
          "medialibrary",
          "motion",
          "health",
          "siri",
          "speech");

  private final Lazy<Boolean> simulator;
  private final String agentId;

  IosState(Wire wire, ObjectNode capabilities, OriginalSettings originals, Time time) {
    super(wire, originals, time, "bundleId");
    this.simulator =
        new Lazy<>(
            () ->
                capability(capabilities, "udid").anyMatch(SIMULATOR_UDID.asMatchPredicate())
                    || ask("deviceInfo", Map.of()).path("isSimulator").asBoolean(false));
    this.agentId =
        capability(capabilities, "updatedWDABundleId")
                .findFirst()
                .orElse("com.facebook.WebDriverAgentRunner")
            + capability(capabilities, "updatedWDABundleIdSuffix").findFirst().orElse(".xctrunner");
  }

  @Override
  public void setPermission(String appId, String name, boolean granted) {
    if (name.equalsIgnoreCase(CLIPBOARD)) {
      throw Failure.unsupported(
          "iOS has no clipboard permission that a driver can set.",
          "Answer the paste prompt with alert.");
    }
    orUnsupported(
        "Only a simulator's permissions can be set, and not a real iPhone's.",
        "Answer the app's prompt with alert.",
        () ->
            changes.change(
                permission(appId, name.toLowerCase(Locale.ROOT)), now -> granted ? "yes" : "no"));
  }

  @Override
  public void setAppearance(boolean dark) {
    changes.change(appearance(), now -> dark ? "dark" : "light");
  }

  @Override
  public void setNetwork(SetNetworkStep.Network network) {
    throw Failure.unsupported(
        "iOS gives a driver no switch for its network, and a simulator shares that of its Mac, which carries our own link. Nothing was changed.",
        "Use Android or Chrome.");
  }

  /** A simulator has one of the two sensors, and ignores what is sent to the other. */
  @Override
  public Optional<String> presentBiometric(boolean match) {
    orUnsupported(
        "Only a simulator's Face ID and Touch ID can be operated.",
        "Use the prompt's passcode, or a simulator.",
        () ->
            Stream.of("faceId", "touchId")
                .forEach(type -> run("sendBiometricMatch", Map.of("type", type, "match", match))));
    if (!enrolment().reader().get().equals(Optional.of("false"))) {
      return Optional.empty();
    }
    changes.change(enrolment(), now -> "true");
    return Optional.of(
        "No face or finger was enrolled, so no prompt was answered. One is now: open the app's prompt, then repeat this step.");
  }

  @Override
  public void clearApp(String appId) {
    if (!simulator.get()) {
      throw Failure.unsupported(
          "A real iPhone erases an app's data only when the app is installed anew.",
          "Start a session with the build as app, and reset.");
    }
    super.clearApp(appId);
  }

  /** A real iPhone would take the file too, but into a folder that no app shows. */
  @Override
  public String addFile(UploadFile file) {
    if (!simulator.get()) {
      throw Failure.unsupported(
          "A real iPhone lets no driver add to its Photos or Files. Nothing was sent.",
          "Use a simulator, or open the file's URL in Safari and save it there.");
    }
    if (!file.type().matches("(image|video)/.*") && !file.name().matches("(?is).*\\.hei[cf]")) {
      throw Failure.unsupported(
          "A simulator takes only photos and videos. Nothing was sent.",
          "Open the file's URL in Safari and save it there.");
    }
    push(file.plainName(), file);
    return "Photos";
  }

  @Override
  public boolean isRealIphone() {
    return !simulator.get();
  }

  @Override
  void resetLocation() {
    run("resetSimulatedLocation", Map.of());
  }

  @Override
  Optional<String> appInFront() {
    return Json.text(ask("activeAppInfo", Map.of()).path("bundleId"));
  }

  /** A real iPhone gives its clipboard only to the app in front, and an empty one to the others. */
  @Override
  <T> T withClipboard(Function<Boolean, T> work) {
    if (simulator.get()) {
      return work.apply(true);
    }
    Optional<String> front = appInFront();
    if (front.isEmpty() || !showAgent()) {
      return work.apply(false);
    }
    try {
      return work.apply(true);
    } finally {
      if (front.get().equals("com.apple.springboard")) {
        run("pressButton", Map.of("name", "home"));
      } else {
        activate(front.get());
      }
    }
  }

  @Override
  Optional<Setting> setting(List<String> nameParts) {
    return Stream.concat(
            Stream.of(appearance(), enrolment(), simulatorLocale()),
            nameParts.size() == 3
                ? Stream.of(permission(nameParts.get(1), nameParts.get(2)))
                : Stream.empty())
        .filter(setting -> setting.name().equals(String.join(" ", nameParts)))
        .findFirst();
  }

  private boolean showAgent() {
    try {
      activate(agentId);
      return true;
    } catch (DriverFailure namedOtherwise) {
      return false;
    }
  }

  private Setting appearance() {
    return new Setting(
        "appearance",
        () ->
            Json.text(ask("getAppearance", Map.of()).path("style"))
                .filter(Set.of("dark", "light")::contains),
        style -> run("setAppearance", Map.of("style", style)));
  }

  private Setting enrolment() {
    return new Setting(
        "enrolment",
        () -> Json.text(ask("isBiometricEnrolled", Map.of())),
        enrolled -> run("enrollBiometric", Map.of("isEnabled", Boolean.parseBoolean(enrolled))));
  }

  private Setting permission(String appId, String service) {
    String name = "permission " + appId + " " + service;
    Consumer<String> writer =
        value -> run("setPermission", Map.of("bundleId", appId, "access", Map.of(service, value)));
    return READABLE.contains(service)
        ? new Setting(
            name,
            () ->
                Json.text(
                    forms
                        .mobileQuery("getPermission", Map.of("bundleId", appId, "service", service))
                        .get()),
            writer)
        : Setting.unreadable(name, "unset", writer);
  }

  /** WebDriverAgent goes on reporting the locale that it was started in, so it is not read back. */
  private Setting simulatorLocale() {
    return Setting.unreadable(
        LOCALE,
        "",
        tag -> {
          if (simulator.get()) {
            run(
                "configureLocalization",
                Map.of(
                    "language",
                    Map.of("name", tag),
                    "locale",
                    Map.of("name", Locales.forApple(Locale.forLanguageTag(tag)))));
          }
        });
  }
}
