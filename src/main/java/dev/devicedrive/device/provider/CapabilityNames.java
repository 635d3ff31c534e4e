package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The several spellings that one capability has, and the one that a W3C server accepts. */
public final class CapabilityNames {
  private static final String APPIUM = "appium:";
  private static final String KOBITON = "kobiton:";
  private static final Set<String> STANDARD =
      Set.of(
          "acceptInsecureCerts",
          "browserName",
          "browserVersion",
          "pageLoadStrategy",
          "platformName",
          "proxy",
          "setWindowRect",
          "strictFileInteractability",
          "timeouts",
          "unhandledPromptBehavior",
          "webSocketUrl");
  private static final Set<String> KOBITONS_OWN =
      Set.of(
          "aiToolName",
          "app-install",
          "baselineSessionId",
          "captureScreenshots",
          "deviceGroup",
          "deviceOrientation",
          "deviceTagType",
          "deviceTags",
          "flexCorrect",
          "groupId",
          "includeSystemWindows",
          "includeVisible",
          "instrument",
          "passcodeKey",
          "passcodeType",
          "runtime",
          "scriptlessCapture",
          "sessionDescription",
          "sessionName",
          "sessionTags",
          "tagName",
          "tags",
          "useConfiguration",
          "waitForIdle",
          "web-find",
          "workApp",
          "xpath2");

  /** Objects that only hold other capabilities. */
  private static final List<String> WRAPPERS =
      List.of("capabilities", "desiredCapabilities", "alwaysMatch", "firstMatch", "appium:options");

  private CapabilityNames() {}

  /** What identifies a capability: {@code udid} for {@code appium:udid}. */
  public static String bare(String name) {
    if (name.startsWith(APPIUM)) {
      return name.substring(APPIUM.length());
    }
    return name.startsWith(KOBITON) ? name.substring(KOBITON.length()) : name;
  }

  /** The name as it is sent: a standard one bare, any other with a vendor's prefix. */
  static String onWire(String name, boolean kobiton) {
    if (STANDARD.contains(bare(name))) {
      return bare(name);
    }
    // Kobiton's documentation writes deviceOrientation with either prefix.
    if (kobiton
        && KOBITONS_OWN.contains(bare(name))
        && !name.equals(APPIUM + "deviceOrientation")) {
      return KOBITON + bare(name);
    }
    return name.contains(":") ? name : APPIUM + name;
  }

  /**
   * A caller's capabilities by their bare names, each with the name as written. Wrappers such as
   * {@code alwaysMatch} are opened and nulls left out.
   *
   * @throws Failure if two spellings of one capability disagree
   */
  static Map<String, Map.Entry<String, JsonNode>> index(ObjectNode capabilities) {
    Map<String, Map.Entry<String, JsonNode>> index = new LinkedHashMap<>();
    for (Written written : flatten(capabilities)) {
      Map.Entry<String, JsonNode> field = Map.entry(written.name(), written.value());
      Map.Entry<String, JsonNode> earlier = index.put(bare(field.getKey()), field);
      if (earlier != null && !earlier.getValue().equals(field.getValue())) {
        throw Failure.badInput(
            "%s and %s are the same capability, with different values."
                .formatted(Json.quote(earlier.getKey()), Json.quote(field.getKey())),
            "Keep one of them.");
      }
    }
    return index;
  }

  /** A capability as it was written, and the object that holds it. */
  record Written(String name, JsonNode value, ObjectNode holder) {}

  /** Every capability, out of its wrappers and without the null ones. */
  static List<Written> flatten(ObjectNode capabilities) {
    List<Written> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : capabilities.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      if (name.equals("firstMatch") && value.isArray()) {
        if (value.size() > 1) {
          throw Failure.badInput(
              "\"firstMatch\" lists several sets of capabilities.",
              "Pass one flat object of them.");
        }
        value = value.isEmpty() ? Json.object() : value.get(0);
      }
      if (WRAPPERS.contains(name) && value instanceof ObjectNode wrapper) {
        all.addAll(flatten(wrapper));
      } else if (!value.isNull()) {
        all.add(new Written(name, value, capabilities));
      }
    }
    return all;
  }
}
