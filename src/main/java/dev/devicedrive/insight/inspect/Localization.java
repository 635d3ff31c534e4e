package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A device's language and time settings. What only follows from the locale is named as inferred.
 */
public final class Localization {
  private static final String SCRIPT =
      "const o = new Intl.DateTimeFormat(undefined, {hour: 'numeric'}).resolvedOptions();"
          + "return {locale: navigator.language, timeZone: o.timeZone, calendar: o.calendar, hourCycle: o.hourCycle};";

  private final OpenDevices open;

  public Localization(OpenDevices open) {
    this.open = open;
  }

  public ObjectNode read(String deviceId) {
    return open.ask(
        deviceId,
        asked ->
            new Reading(asked.probe(), asked.heading()).reply().put("lastUpdated", open.now()));
  }

  private static final class Reading {
    private final DeviceProbe probe;
    private final ObjectNode reply;
    private final UnavailableFields unavailable = new UnavailableFields();
    private final ArrayNode inferred = Json.array();
    private final JsonNode info;

    Reading(DeviceProbe probe, ObjectNode reply) {
      this.probe = probe;
      this.reply = reply;
      this.info = info(probe);
    }

    ObjectNode reply() {
      Optional<DeviceLocale> locale =
          unavailable.attempt(
              "locale",
              () ->
                  reported("locale")
                      .or(() -> reported("currentLocale"))
                      .flatMap(DeviceLocale::parse));
      reply.put("locale", locale.map(DeviceLocale::tag).orElse(null));
      put("timeZone", () -> reported("timeZone"));
      put("textDirection", () -> infer("textDirection", locale.map(DeviceLocale::direction)));
      put("timeFormat", () -> timeFormat(locale));
      put(
          "calendarSystem",
          () ->
              reported("calendar")
                  .or(() -> locale.flatMap(DeviceLocale::chosenCalendar))
                  .or(() -> infer("calendarSystem", locale.flatMap(DeviceLocale::usualCalendar))));
      if (locale.isEmpty() && reported("timeZone").isEmpty()) {
        throw DeviceProbe.unreadable("the request for the locale");
      }
      reply.put("success", true).set("inferred", inferred);
      return unavailable.addTo(reply);
    }

    private Optional<String> timeFormat(Optional<DeviceLocale> locale) {
      if (probe.platform() != Platform.ANDROID) {
        return reported("hourCycle")
            .flatMap(DeviceLocale::hours)
            .or(() -> locale.flatMap(DeviceLocale::chosenHours));
      }
      String setting = probe.shell("settings", List.of("get", "system", "time_12_24")).strip();
      // Until the user chooses, the setting is absent and Android follows the locale.
      return setting.equals("null")
          ? infer("timeFormat", locale.map(DeviceLocale::usualHours))
          : Optional.of(setting).filter(hours -> hours.matches("12|24"));
    }

    private Optional<String> reported(String field) {
      return Json.text(info.path(field)).map(text -> Texts.shorten(text, 200));
    }

    private Optional<String> infer(String field, Optional<String> value) {
      value.ifPresent(known -> inferred.add(field));
      return value;
    }

    private void put(String field, Supplier<Optional<String>> reading) {
      reply.put(field, unavailable.attempt(field, reading).orElse(null));
    }

    private static JsonNode info(DeviceProbe probe) {
      if (probe.platform() == Platform.WEB) {
        return probe.wire().query("/execute/sync", Wire.script(SCRIPT));
      }
      if (probe.driver().isEmpty()) {
        return probe.platform() == Platform.ANDROID
            ? properties(probe)
            : defaults(probe.direct().orElseThrow());
      }
      try {
        return probe.mobile("deviceInfo", Map.of());
      } catch (DriverFailure failure) {
        if (!failure.lacksCommand() || probe.platform() != Platform.ANDROID) {
          throw failure;
        }
        return properties(probe);
      }
    }

    private static JsonNode defaults(DirectAccess simctl) {
      return Json.object()
          .put(
              "locale",
              simctl.run("spawn", List.of("defaults", "read", "-g", "AppleLocale")).strip());
    }

    private static JsonNode properties(DeviceProbe probe) {
      String chosen = property(probe, "persist.sys.locale");
      return Json.object()
          .put("locale", chosen.isEmpty() ? property(probe, "ro.product.locale") : chosen)
          .put("timeZone", property(probe, "persist.sys.timezone"));
    }

    private static String property(DeviceProbe probe, String name) {
      return probe.shell("getprop", List.of(name)).strip();
    }
  }
}
