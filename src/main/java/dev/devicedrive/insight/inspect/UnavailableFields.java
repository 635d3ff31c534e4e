package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Why fields of a reply are null. */
final class UnavailableFields {
  private final ObjectNode reasons = Json.object();

  void note(String field, String reason) {
    reasons.put(field, Texts.shorten(reason, 400));
  }

  /**
   * Returns the value read. If there is none or the device refuses, notes the reason for the field
   * and returns empty.
   */
  <T> Optional<T> attempt(String field, Supplier<Optional<T>> reading) {
    try {
      Optional<T> value = reading.get();
      if (value.isEmpty()) {
        note(field, "The device does not report it.");
      }
      return value;
    } catch (Failure failure) {
      note(field, DeviceProbe.unlessFatal(failure).getMessage());
      return Optional.empty();
    }
  }

  ObjectNode addTo(ObjectNode reply) {
    return reasons.isEmpty() ? reply : reply.set("unavailable", reasons);
  }
}
