package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Json;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Part of a reply of Kobiton's, which spells one field {@code appId} here and {@code app_id} there.
 * Each reader takes the first of its names that is present.
 */
public record LenientJson(JsonNode json) {
  private static final long FIRST_EPOCH_MILLIS = 100_000_000_000L;

  public LenientJson at(String... names) {
    for (String name : names) {
      for (Map.Entry<String, JsonNode> field : json.properties()) {
        if (field.getKey().replace("_", "").equalsIgnoreCase(name) && !field.getValue().isNull()) {
          return new LenientJson(field.getValue());
        }
      }
    }
    return new LenientJson(MissingNode.getInstance());
  }

  /** The nearest field of this name at any depth. */
  public LenientJson find(String name) {
    List<LenientJson> level = List.of(this);
    while (!level.isEmpty()) {
      for (LenientJson part : level) {
        if (part.at(name).present()) {
          return part.at(name);
        }
      }
      level =
          level.stream().flatMap(part -> part.json.valueStream()).map(LenientJson::new).toList();
    }
    return new LenientJson(MissingNode.getInstance());
  }

  /** The object in one of these envelopes, or this one where there is none. */
  public LenientJson inside(String... envelopes) {
    LenientJson content = at(envelopes);
    return content.json.isObject() ? content : this;
  }

  public boolean present() {
    return !json.isMissingNode();
  }

  public Optional<String> text(String... names) {
    return Json.text(at(names).json);
  }

  public Optional<Long> number(String... names) {
    return Json.number(at(names).json);
  }

  public Optional<Boolean> flag(String... names) {
    return text(names).map(text -> text.equalsIgnoreCase("true") || text.equals("1"));
  }

  /** A time written in ISO 8601, or as seconds or milliseconds since the epoch. */
  public Optional<Instant> time(String... names) {
    try {
      return number(names)
          .map(n -> Instant.ofEpochMilli(n < FIRST_EPOCH_MILLIS ? n * 1000 : n))
          .or(() -> text(names).map(text -> OffsetDateTime.parse(text).toInstant()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** The array under one of the names, or this one itself; empty where there is no array. */
  public Optional<List<LenientJson>> rows(String... names) {
    return Optional.of(json.isArray() ? json : at(names).json)
        .filter(JsonNode::isArray)
        .map(array -> array.valueStream().map(LenientJson::new).toList());
  }

  public boolean simulated() {
    return flag("simulated").orElse(false);
  }

  /** The platform under one of the names, spelt as WebDriver spells it; empty text if absent. */
  public String platform(String... names) {
    return platformName(text(names).orElse(""));
  }

  /** A platform's name as WebDriver and the REST routes spell it. */
  public static String platformName(String name) {
    if (name.equalsIgnoreCase("android")) {
      return "Android";
    }
    return name.equalsIgnoreCase("ios") ? "iOS" : name;
  }
}
