package dev.devicedrive.drivers;

import dev.devicedrive.core.Json;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What reached a {@link DriverBed}'s device, oldest first. */
record DeviceLog(List<DeviceEvent> events) {
  static DeviceLog read(JsonNode journal) {
    return new DeviceLog(journal.valueStream().map(DeviceLog::event).toList());
  }

  <T extends DeviceEvent> List<T> of(Class<T> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** The erasures, uninstalls and installs, in their order. */
  List<DeviceEvent> appChanges() {
    return events.stream()
        .filter(
            event ->
                event instanceof DeviceEvent.Erased
                    || event instanceof DeviceEvent.Uninstalled
                    || event instanceof DeviceEvent.Installed)
        .toList();
  }

  List<String> unanswered() {
    return of(DeviceEvent.Unanswered.class).stream().map(DeviceEvent.Unanswered::request).toList();
  }

  private static DeviceEvent event(JsonNode entry) {
    String name = ((ObjectNode) entry).remove("type").asString();
    Class<?> type =
        Arrays.stream(DeviceEvent.class.getPermittedSubclasses())
            .filter(candidate -> candidate.getSimpleName().equals(name))
            .findFirst()
            .orElseThrow();
    return (DeviceEvent) Json.MAPPER.treeToValue(entry, type);
  }
}
