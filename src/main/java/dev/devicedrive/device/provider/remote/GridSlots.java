package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Device.State;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the status of a Selenium Grid as devices. */
final class GridSlots {
  /** A device, and the capabilities that make Grid choose it. */
  record Slot(Device device, JsonNode stereotype) {}

  private GridSlots() {}

  static boolean isGrid(JsonNode status) {
    return status.path("nodes").isArray();
  }

  /**
   * Slots that share a udid are one device. A slot without one is named after its stereotype and
   * numbered among its equals, since Grid's own slot ids change whenever a node restarts.
   */
  static List<Slot> of(JsonNode status) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    Map<String, Integer> equals = new HashMap<>();
    for (JsonNode node : sorted(status.path("nodes"), "/uri")) {
      for (JsonNode slot : sorted(node.path("slots"), "/id/id")) {
        JsonNode stereotype = slot.path("stereotype");
        String id = DeviceFromCapabilities.text(stereotype, "udid");
        if (id.isEmpty()) {
          String kind = Device.GRID_SLOT_PREFIX + fingerprint(stereotype);
          id = kind + "-" + equals.merge(kind, 1, Integer::sum);
        }
        Slot found =
            new Slot(DeviceFromCapabilities.device(id, stereotype, state(node, slot)), stereotype);
        slots.merge(id, found, GridSlots::freer);
      }
    }
    return List.copyOf(slots.values());
  }

  private static Slot freer(Slot first, Slot second) {
    return second.device().state().compareTo(first.device().state()) < 0 ? second : first;
  }

  /** A node may declare more slots than it will run at once. */
  private static State state(JsonNode node, JsonNode slot) {
    if (!node.path("availability").asString("").equalsIgnoreCase("UP")) {
      return State.OFFLINE;
    }
    long busy = node.path("slots").valueStream().filter(each -> each.hasNonNull("session")).count();
    boolean full = busy >= Json.number(node.path("maxSessions")).orElse(Long.MAX_VALUE);
    return full || slot.hasNonNull("session") ? State.IN_USE : State.AVAILABLE;
  }

  /** Leaves out Grid's own entries, which hold ports and container names. */
  private static String fingerprint(JsonNode stereotype) {
    Stream<String> entries =
        stereotype
            .propertyStream()
            .filter(entry -> !entry.getKey().startsWith("se:"))
            .map(entry -> entry.getKey() + "=" + entry.getValue());
    return Texts.sha256(entries.sorted().toList().toString()).substring(0, 6);
  }

  private static List<JsonNode> sorted(JsonNode items, String pointer) {
    return items
        .valueStream()
        .sorted(Comparator.comparing(item -> item.at(pointer).asString("")))
        .toList();
  }
}
