package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.Inventory;
import dev.devicedrive.device.provider.NoInventory;
import dev.devicedrive.session.Session;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The devices that are online, and the sessions that hold them. Reading starts nothing. */
public final class BootedDevices {
  private static final List<String> PLATFORMS = List.of("android", "ios");

  private final Supplier<Fleet> fleet;
  private final OpenDevices open;
  private final SessionStore store;

  private record Booted(String id, Device device, Optional<SessionRecord> session) {
    String platform() {
      String name = device.platformName().toLowerCase(Locale.ROOT);
      return switch (name) {
        case "android", "ios" -> name;
        case "ipados" -> "ios";
        default -> device.virtual() ? "web" : name.isEmpty() ? "unknown" : name;
      };
    }

    boolean virtual() {
      return device.virtual() || device.simulated();
    }

    String pool() {
      return session.isPresent()
          ? "assigned"
          : switch (device.state()) {
            case AVAILABLE, STOPPED -> "idle";
            case IN_USE, RESERVED, COOLDOWN -> "assigned";
            case UNAUTHORIZED, OFFLINE, UNKNOWN -> "error";
          };
    }
  }

  public BootedDevices(Supplier<Fleet> fleet, OpenDevices open, SessionStore store) {
    this.fleet = fleet;
    this.open = open;
    this.store = store;
  }

  public ObjectNode read(Optional<String> platform, Fields query) {
    Optional<String> wanted = platform.map(name -> name.toLowerCase(Locale.ROOT));
    if (wanted.filter(name -> !PLATFORMS.contains(name)).isPresent()) {
      throw Failure.badInput(
          "The platform must be android or ios.", "Leave it out to see browsers too.");
    }
    ListPage page = ListPage.of(query);
    Inventory inventory = fleet.get().list(DeviceProvider.Group.ALL);
    List<Booted> all = booted(inventory);
    if (all.isEmpty() && !inventory.failures().isEmpty()) {
      throw inventory.failures().values().iterator().next();
    }
    if (all.isEmpty() && !inventory.unlisted().isEmpty()) {
      throw new NoInventory();
    }
    List<Booted> shown =
        all.stream().filter(it -> wanted.map(it.platform()::equals).orElse(true)).toList();
    ObjectNode reply = counts(shown).put("lastUpdated", open.now());
    reply.put(
        "observationComplete", inventory.failures().isEmpty() && inventory.unlisted().isEmpty());
    UnavailableFields unavailable = new UnavailableFields();
    inventory
        .failures()
        .forEach((provider, failure) -> unavailable.note(provider, failure.getMessage()));
    inventory
        .unlisted()
        .forEach(
            provider ->
                unavailable.note(
                    provider, "It lists no devices, so only those with our sessions show."));
    reply.set("devices", page.cut(shown.stream().map(this::entry), reply));
    return unavailable.addTo(reply);
  }

  /** Those with a session come first, so that they are on the first page. */
  private List<Booted> booted(Inventory inventory) {
    Map<String, Booted> byId = new LinkedHashMap<>();
    for (Session session : open.sessions()) {
      String id = OpenDevices.idOf(session.handle());
      byId.put(id, new Booted(id, session.handle().device(), Optional.of(session.record())));
    }
    Lazy<List<SessionRecord>> stored = new Lazy<>(this::leftOpen);
    for (Device device : inventory.devices()) {
      boolean running =
          device.state() != Device.State.OFFLINE && device.state() != Device.State.STOPPED;
      if (running && !byId.containsKey(device.udid())) {
        Optional<SessionRecord> holder =
            device.state() == Device.State.IN_USE
                ? stored.get().stream().filter(it -> it.udid().equals(device.udid())).findFirst()
                : Optional.empty();
        byId.put(device.udid(), new Booted(device.udid(), device, holder));
      }
    }
    return byId.values().stream()
        .sorted(Comparator.comparing(it -> it.session().isEmpty()))
        .toList();
  }

  /** The open sessions of the workspace's other servers, where no later one took their device. */
  private List<SessionRecord> leftOpen() {
    Map<String, SessionRecord> latest = new HashMap<>();
    store.contents().sessions().forEach(it -> latest.putIfAbsent(it.record().udid(), it.record()));
    return latest.values().stream().filter(it -> it.state() != SessionRecord.State.ENDED).toList();
  }

  private static ObjectNode counts(List<Booted> devices) {
    ObjectNode json = Json.object().put("totalCount", devices.size());
    json.put("androidCount", count(devices, it -> it.platform().equals("android")));
    json.put("iosCount", count(devices, it -> it.platform().equals("ios")));
    json.put("webCount", count(devices, it -> it.platform().equals("web")));
    json.put("virtualCount", count(devices, Booted::virtual));
    json.put("physicalCount", count(devices, it -> !it.virtual()));
    ObjectNode pool = json.putObject("poolStatus").put("enabled", true);
    for (String status : List.of("idle", "assigned", "error")) {
      pool.put(status, count(devices, it -> it.pool().equals(status)));
    }
    pool.put("total", devices.size());
    return devices.stream().anyMatch(it -> it.device().simulated())
        ? json.put("simulated", true)
        : json;
  }

  private static long count(List<Booted> devices, Predicate<Booted> test) {
    return devices.stream().filter(test).count();
  }

  private ObjectNode entry(Booted booted) {
    Device device = booted.device();
    boolean local = fleet.get().isOnThisMachine(device);
    ObjectNode json =
        Json.object()
            .put("name", device.deviceName().isEmpty() ? booted.id() : device.deviceName())
            .put("platform", booted.platform())
            .put("deviceId", booted.id())
            .put("source", local ? "local" : "remote")
            .put("isVirtual", booted.virtual())
            .put("status", "booted")
            .put("poolStatus", booted.pool());
    if (booted.session().isPresent()) {
      SessionRecord session = booted.session().get();
      json.put("assignedSession", session.sessionId())
          .putObject("session")
          .put("sessionId", session.sessionId())
          .put("state", session.state().word())
          .put("startedAt", session.startedAt().toString());
    } else if (device.state() != Device.State.AVAILABLE) {
      json.put("state", Spelling.snake(device.state()));
    }
    return device.simulated() ? json.put("simulated", true) : json;
  }
}
