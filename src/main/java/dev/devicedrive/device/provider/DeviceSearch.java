package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.DeviceProvider.OtherIds;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Asks the providers for devices, and explains why one was not found. */
final class DeviceSearch {
  private static final int OFFERED = 5;

  private final Providers providers;

  DeviceSearch(Providers providers) {
    this.providers = providers;
  }

  /** See {@link Fleet#list}. */
  Inventory list(Group group) {
    Inventory all = providers.ask(providers.enabled(), group, device -> false);
    boolean noneAnswered = all.failures().size() == providers.enabled().size();
    if (all.devices().isEmpty() && (noneAnswered || !failuresHidingDevices(all).isEmpty())) {
      throwFirstFailure(all);
    }
    return all;
  }

  /** Asks only the providers that can have the device. */
  Inventory search(String id) {
    Optional<DeviceProvider> owner = providers.ownerOf(id);
    if (owner.isPresent() && providers.enabled().contains(owner.get())) {
      return providers.ask(List.of(owner.get()), Group.ALL, device -> false);
    }
    // The search goes on for a simulated device, since a simulation can also be run as a server and
    // reached through another provider.
    if (owner.isPresent() && !owner.get().simulated()) {
      throw providers.off(owner.get().name());
    }
    List<DeviceProvider> candidates =
        providers.enabled(provider -> provider.otherIds() != OtherIds.NONE);
    if (candidates.isEmpty()) {
      return providers.ask(providers.enabled(), Group.ALL, device -> false);
    }
    Inventory found =
        providers.ask(
            candidates, Group.ALL, device -> device.udid().equals(id) && !isShared(device));
    // A numeric deviceId means a simulated device only once it is certain that no real one has it.
    if (found.find(id).isEmpty() && found.failures().isEmpty() && id.matches("\\d+")) {
      Inventory simulated =
          providers.ask(providers.enabled(DeviceProvider::simulated), Group.ALL, device -> false);
      return simulated.find(id).isPresent() ? simulated : found;
    }
    return found;
  }

  /** The provider that takes a start with no udid or an unlisted one, if such a provider is on. */
  Optional<DeviceProvider> catchAll() {
    return providers.enabled(provider -> provider.otherIds() == OtherIds.ANY).stream().findFirst();
  }

  boolean isShared(Device device) {
    return providers.get(device.provider()).otherIds() == OtherIds.SHARED;
  }

  /** The failures, by provider name, of those whose devices can be found only in their list. */
  Map<String, Failure> failuresHidingDevices(Inventory inventory) {
    List<String> listing =
        providers.enabled(provider -> provider.otherIds() == OtherIds.LISTED).stream()
            .map(DeviceProvider::name)
            .toList();
    Map<String, Failure> failures = new LinkedHashMap<>(inventory.failures());
    failures.keySet().retainAll(listing);
    return failures;
  }

  static Failure withFailures(Failure failure, Map<String, Failure> byProvider) {
    Failure explained = failure;
    for (Map.Entry<String, Failure> other : byProvider.entrySet()) {
      explained = explained.with(other.getKey(), other.getValue().toJson());
    }
    return explained;
  }

  Failure notFound(String id, Inventory asked) {
    Optional<DeviceProvider> owner = providers.ownerOf(id);
    if (owner.isPresent() && !providers.enabled().contains(owner.get())) {
      Failure off = providers.off(owner.get().name());
      return failuresHidingDevices(asked).values().stream()
          .findFirst()
          .map(failure -> failure.with("hint", off.getMessage() + " " + off.next()))
          .orElse(off);
    }
    throwFirstFailure(asked);
    if (!asked.unlisted().isEmpty()) {
      return new NoInventory();
    }
    Comparator<Device> nearest =
        Comparator.comparingDouble(
            d ->
                -Math.max(
                    Spelling.similarity(id, d.udid()), Spelling.similarity(id, d.deviceName())));
    return Failure.badInput(
            "No device has the id %s.".formatted(Json.quote(Texts.shorten(id, 100))),
            "Use a udid from listDevices.")
        .with("devices", offer(asked.devices().stream().sorted(nearest).limit(3)));
  }

  Failure noDeviceChosen(String platform) {
    Inventory all = list(Group.ALL);
    List<Device> devices = all.devices();
    List<Device> fitting =
        DeviceRanking.rank(devices, new DeviceRanking.Criteria(platform, "", ""));
    Stream<Device> best =
        (fitting.isEmpty() ? DeviceRanking.rank(devices, DeviceRanking.Criteria.ANY) : fitting)
            .stream();
    String next = "Pass the udid of a device, such as one of these; listDevices has them all.";
    Failure failure =
        Failure.badInput(
                "No device was chosen.",
                catchAll().isPresent()
                    ? next + " Or pass platformName and capabilities for the WebDriver server."
                    : next)
            .with("devices", offer(best.limit(OFFERED)));
    return withFailures(failure, all.failures());
  }

  private static List<ObjectNode> offer(Stream<Device> devices) {
    return devices.map(Device::toJson).toList();
  }

  private static void throwFirstFailure(Inventory inventory) {
    Optional<Failure> first = inventory.failures().values().stream().findFirst();
    if (first.isPresent()) {
      throw first.get();
    }
  }
}
