package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.device.provider.CapabilityNames.Written;
import dev.devicedrive.device.provider.DeviceProvider.ScriptTarget;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fits the capabilities of a user's own script to a device. Those that choose the device and the
 * app are corrected, a few more are only suggested, and the rest are the user's. Names keep the
 * spelling and the place that the script gave them.
 */
public final class CapabilityReconciliation {

  private final Device device;
  private final ScriptTarget target;
  private final ObjectNode capabilities;
  private final ArrayNode mustMatch = Json.array();
  private final ArrayNode suggested = Json.array();

  private CapabilityReconciliation(Device device, ScriptTarget target, ObjectNode capabilities) {
    this.target = target;
    this.device = device;
    this.capabilities = capabilities.deepCopy();
  }

  /**
   * The reply: {@code mustMatch} has the corrections made in {@code capabilities}, and {@code
   * suggested} those that await the user's yes. Each is a name with {@code from} and {@code to}.
   */
  public static ObjectNode of(
      Device device, ScriptTarget target, ObjectNode capabilities, Optional<String> app) {
    if (target == ScriptTarget.NONE) {
      throw Failure.unsupported(
          "%s is our own name, which a script cannot ask a server for.".formatted(device.udid()),
          "Drive it with startSession, or choose a device that has a udid.");
    }
    CapabilityReconciliation work = new CapabilityReconciliation(device, target, capabilities);
    work.matchDevice();
    app.ifPresentOrElse(work::matchApp, work::matchBrowser);
    work.suggest();
    return work.reply();
  }

  private void matchDevice() {
    correct("platformName", device.platformName(), String::equalsIgnoreCase);
    correct(
        "appium:platformVersion", device.platformVersion(), CapabilityReconciliation::sameVersion);
    boolean byAvd = target == ScriptTarget.AVD;
    correct(byAvd ? "appium:avd" : "appium:udid", device.udid(), String::equals);
    // Appium goes by avd where it has both.
    remove(byAvd ? "udid" : "avd");
    correct("appium:deviceName", device.deviceName(), String::equals);
  }

  private void matchApp(String app) {
    if (isKobitons() && !app.matches("(?is)(kobiton-store:|https?://).+")) {
      throw Failure.badInput(
          "Kobiton cannot install %s: it is no store reference or URL.".formatted(Json.quote(app)),
          "Upload it with uploadAppToStore, and pass the kobiton-store: reference.");
    }
    boolean basicAppium = isKobitons() && text("runtime").orElse("").equalsIgnoreCase("appium");
    correct(basicAppium ? "kobiton:app" : "appium:app", app, String::equals);
    remove("browserName");
  }

  private void remove(String name) {
    for (Written field : spellings(name)) {
      if (Json.text(field.value()).isPresent()) {
        mustMatch.add(change(field.name(), field.value(), null));
        field.holder().remove(field.name());
      }
    }
  }

  /** Appium drives only Safari on iOS, and Safari nowhere else. */
  private void matchBrowser() {
    String browser = text("browserName").orElse("");
    if (!browser.isEmpty() && device.platformName().equalsIgnoreCase("iOS")) {
      correct("browserName", "safari", String::equalsIgnoreCase);
    } else if (browser.equalsIgnoreCase("safari")) {
      correct("browserName", "chrome", String::equalsIgnoreCase);
    }
  }

  private void suggest() {
    Capabilities.automationName(device.platformName())
        .filter(usual -> !usual.equalsIgnoreCase(text("automationName").orElse("")))
        .ifPresent(usual -> propose("appium:automationName", usual));
    if (isKobitons() && text("sessionName").isEmpty()) {
      propose("kobiton:sessionName", "Automation on " + device.deviceName());
    }
    if (isKobitons() && text("captureScreenshots").isEmpty()) {
      propose("kobiton:captureScreenshots", true);
    }
  }

  private ObjectNode reply() {
    Set<String> touched =
        Stream.concat(mustMatch.valueStream(), suggested.valueStream())
            .map(change -> change.path("name").asString())
            .collect(Collectors.toSet());
    ObjectNode reply = Json.object().set("mustMatch", mustMatch).set("suggested", suggested);
    CapabilityNames.flatten(capabilities).stream()
        .map(Written::name)
        .filter(name -> !touched.contains(name))
        .forEach(reply.putArray("untouched")::add);
    reply.set("capabilities", capabilities);
    return Simulated.mark(reply, device.simulated());
  }

  private void correct(String name, String value, BiPredicate<String, String> same) {
    if (value.isEmpty()) {
      return;
    }
    List<Written> written = spellings(name);
    if (written.isEmpty()) {
      mustMatch.add(change(name, null, value));
      besidePlatform().put(name, value);
    }
    for (Written field : written) {
      if (!same.test(field.value().asString(""), value)) {
        mustMatch.add(change(field.name(), field.value(), value));
        field.holder().put(field.name(), value);
      }
    }
  }

  /**
   * The object to add a missing capability to. The script's capabilities may all be inside a
   * wrapper such as {@code alwaysMatch}.
   */
  private ObjectNode besidePlatform() {
    return Stream.concat(
            spellings("platformName").stream(), CapabilityNames.flatten(capabilities).stream())
        .map(Written::holder)
        .findFirst()
        .orElse(capabilities);
  }

  private void propose(String name, Object value) {
    suggested.add(
        spellings(name).stream()
            .findFirst()
            .map(field -> change(field.name(), field.value(), value))
            .orElseGet(() -> change(name, null, value)));
  }

  private static ObjectNode change(String name, @Nullable JsonNode from, @Nullable Object to) {
    ObjectNode change = Json.object().put("name", name).set("from", from);
    return change.set("to", to == null ? null : Json.tree(to));
  }

  private static boolean sameVersion(String written, String actual) {
    return written.matches("[\\d.]+") && OsVersions.compare(written, actual) == 0;
  }

  private boolean isKobitons() {
    return target == ScriptTarget.KOBITON;
  }

  private Optional<String> text(String name) {
    return spellings(name).stream().findFirst().flatMap(field -> Json.text(field.value()));
  }

  private List<Written> spellings(String name) {
    return CapabilityNames.flatten(capabilities).stream()
        .filter(field -> CapabilityNames.bare(field.name()).equals(CapabilityNames.bare(name)))
        .toList();
  }
}
