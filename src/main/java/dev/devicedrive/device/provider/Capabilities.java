package dev.devicedrive.device.provider;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.device.webdriver.Wire;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The W3C capabilities of one session. Immutable. A name may be given with or without its {@code
 * appium:} or {@code kobiton:} prefix; the arguments of a start win over the caller's capabilities,
 * and those over every default.
 */
public final class Capabilities {
  private static final String IDLE = "newCommandTimeout";
  private static final int IDLE_SECONDS = 1800;
  private static final long LOWERED_IDLE_SECONDS = 600;

  /**
   * The JSON of a request that a refusal repeats. It is cut off, since it names every capability
   * and not the one at fault.
   */
  private static final Pattern ECHO = Pattern.compile("(?s)\\{.*");

  private static final Pattern OBJECTION =
      Pattern.compile("(?i)exceed|max|must|invalid|too (large|high|long|big)|between|allowed");

  private final Map<String, Map.Entry<String, JsonNode>> byBareName;
  private final boolean kobiton;

  /** A new session. Neither set of capabilities holds a credential, so both can be stored. */
  public record Opened(Wire wire, ObjectNode requested, ObjectNode granted) {}

  private Capabilities(Map<String, Map.Entry<String, JsonNode>> byBareName, boolean kobiton) {
    this.byBareName = byBareName;
    this.kobiton = kobiton;
  }

  /** For an Appium server. Without a device, the request's udid is sent as it is. */
  public static Capabilities of(@Nullable Device device, StartRequest request) {
    return asked(request, false).on(device, request);
  }

  /** As {@link #of}, and bare names of Kobiton's own, such as sessionName, get its prefix. */
  public static Capabilities forKobiton(@Nullable Device device, StartRequest request) {
    return asked(request, true).on(device, request);
  }

  /** Only what the caller asked for: no udid from the arguments, and no default. */
  public static Capabilities asked(StartRequest request) {
    return asked(request, false);
  }

  private static Capabilities asked(StartRequest request, boolean kobiton) {
    Map<String, Map.Entry<String, JsonNode>> given = CapabilityNames.index(request.capabilities());
    given.values().removeIf(field -> field.getValue().asString("").equals(Redactor.MASK));
    return new Capabilities(given, kobiton)
        .withText("platformName", request.platformName())
        .withText("app", request.app())
        .withText("browserName", request.browserName());
  }

  /** The driver that Appium uses for a platform; empty where there is no usual one. */
  static Optional<String> automationName(String platformName) {
    return switch (platformName.toLowerCase(Locale.ROOT)) {
      case "android" -> Optional.of("UiAutomator2");
      case "ios" -> Optional.of("XCUITest");
      default -> Optional.empty();
    };
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(byBareName.get(CapabilityNames.bare(name)))
        .flatMap(field -> Json.text(field.getValue()));
  }

  public boolean has(String name) {
    return byBareName.containsKey(CapabilityNames.bare(name));
  }

  /** Whether the capability has this value, as a boolean or as text. */
  public boolean is(String name, boolean value) {
    return text(name).filter(String.valueOf(value)::equalsIgnoreCase).isPresent();
  }

  /** Adds a default inside a capability that is an object, such as {@code chromeOptions}. */
  Capabilities withDefaultIn(String name, String field, boolean value) {
    Map.Entry<String, JsonNode> given =
        byBareName.getOrDefault(name, Map.entry(name, Json.object()));
    return given.getValue() instanceof ObjectNode object && !object.has(field)
        ? with(given.getKey(), object.deepCopy().put(field, value))
        : this;
  }

  /** Sets a capability, with this spelling of its name, replacing any value from the caller. */
  public Capabilities with(String name, Object value) {
    Map<String, Map.Entry<String, JsonNode>> copy = new LinkedHashMap<>(byBareName);
    copy.put(CapabilityNames.bare(name), Map.entry(name, Json.tree(value)));
    return new Capabilities(copy, kobiton);
  }

  /** Sets a capability unless it already has a value. Empty text sets nothing. */
  public Capabilities withDefault(String name, Object value) {
    boolean keep = has(name) || value.equals("");
    return keep ? this : with(name, value);
  }

  public Capabilities without(String name) {
    Map<String, Map.Entry<String, JsonNode>> copy = new LinkedHashMap<>(byBareName);
    copy.remove(CapabilityNames.bare(name));
    return new Capabilities(copy, kobiton);
  }

  /**
   * Adds three defaults: the platform's usual driver, an idle timeout long enough for a model to
   * think or a user to answer, and a setting that stops a browser from dismissing its dialogs
   * whenever we read the screen.
   */
  public Capabilities withDefaults() {
    String driver = text("platformName").flatMap(Capabilities::automationName).orElse("");
    return withDefault("automationName", driver)
        .withDefault(IDLE, IDLE_SECONDS)
        .withDefault("unhandledPromptBehavior", text("browserName").isPresent() ? "ignore" : "");
  }

  /**
   * Sets a capability that decides which device is used.
   *
   * @throws Failure if the caller asked for another value
   */
  public Capabilities pinned(String name, String value, String udid) {
    Optional<String> asked = text(name).filter(text -> !text.equalsIgnoreCase(value));
    if (value.isEmpty()) {
      return this;
    }
    if (asked.isPresent()) {
      throw Failure.badInput(
          "%s is %s, but that of the device %s is %s."
              .formatted(name, Json.quote(asked.get()), Json.quote(udid), Json.quote(value)),
          "Leave %s out, or choose another device.".formatted(name));
    }
    return with(name, value);
  }

  /** What is sent as {@code alwaysMatch}, credentials included. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    for (Map.Entry<String, JsonNode> field : byBareName.values()) {
      json.set(CapabilityNames.onWire(field.getKey(), kobiton), field.getValue());
    }
    return json;
  }

  /**
   * Creates the session, as {@link Hub#create} does. If the hub refuses the idle timeout, asks once
   * more with a lower one.
   */
  public Opened open(Hub hub, Redactor redactor) {
    try {
      return openOnce(hub, redactor);
    } catch (DriverFailure refusal) {
      Optional<Long> lower = lowerIdleTimeout(refusal);
      if (lower.isEmpty() || Thread.currentThread().isInterrupted()) {
        throw refusal;
      }
      return with(IDLE, lower.get()).openOnce(hub, redactor);
    }
  }

  private Opened openOnce(Hub hub, Redactor redactor) {
    ObjectNode requested = CapabilitySecrets.hide(toJson(), redactor);
    Hub.Created created = hub.create(toJson());
    return new Opened(
        created.wire(), requested, CapabilitySecrets.hide(created.capabilities(), redactor));
  }

  /** The highest timeout below ours that the refusal states, else ten minutes. */
  private Optional<Long> lowerIdleTimeout(DriverFailure refusal) {
    String reason = ECHO.matcher(refusal.reason()).replaceFirst("");
    int named = reason.toLowerCase(Locale.ROOT).indexOf(IDLE.toLowerCase(Locale.ROOT));
    boolean refused =
        refusal.code() != ErrorCode.OUTCOME_UNKNOWN
            || (refusal.status() == 500
                && !refusal.error().isEmpty()
                && OBJECTION.matcher(reason).find());
    long ours = text(IDLE).filter(text -> text.matches("\\d{1,9}")).map(Long::valueOf).orElse(0L);
    if (named < 0 || !refused) {
      return Optional.empty();
    }
    Matcher numbers = Pattern.compile("\\b\\d{2,9}\\b").matcher(reason.substring(named));
    return numbers
        .results()
        .map(number -> Long.valueOf(number.group()))
        .filter(seconds -> seconds < ours)
        .max(Long::compare)
        .or(() -> Optional.of(LOWERED_IDLE_SECONDS).filter(seconds -> seconds < ours));
  }

  private Capabilities on(@Nullable Device device, StartRequest request) {
    Capabilities result = this;
    if (device != null) {
      result =
          pinned("udid", device.udid(), device.udid())
              .pinned("platformName", device.platformName(), device.udid())
              .withDefault("deviceName", device.deviceName())
              .withDefault("platformVersion", device.platformVersion());
    } else if (request.udid() != null) {
      result = pinned("udid", request.udid(), request.udid());
    }
    return result.withDefaults();
  }

  private Capabilities withText(String name, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return this;
    }
    Map.Entry<String, JsonNode> given = byBareName.get(name);
    return with(given == null ? name : given.getKey(), value);
  }
}
