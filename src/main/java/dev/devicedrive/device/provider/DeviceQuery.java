package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.provider.Device.State;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One page of the ranked device list.
 *
 * @param udid empty, or the one device wanted, which is then shown whatever its state
 */
public record DeviceQuery(
    DeviceRanking.Criteria wish, String udid, boolean onlyAvailable, int offset, int limit) {
  private static final int PAGE_CHARS = Limits.REPLY_CHARS * 2 / 3;
  private static final int LEFT_OUT_SHOWN = 10;

  public ObjectNode answer(Inventory inventory) {
    List<Device> matching =
        DeviceRanking.rank(
            udid.isEmpty() ? inventory.devices() : inventory.find(udid).stream().toList(), wish);
    List<Device> shown = matching.stream().filter(this::isShown).toList();
    ObjectNode reply = Json.object();
    ArrayNode page = reply.putArray("devices");
    reply.put("total", shown.size());
    page.addAll(
        new ListPage(offset, limit).cut(shown.stream().map(DeviceQuery::row), reply, PAGE_CHARS));
    matching.stream()
        .filter(device -> device.state() == State.COOLDOWN && !isShown(device))
        .limit(LEFT_OUT_SHOWN)
        .forEach(device -> reply.withArray("coolingDown").add(row(device)));
    matching.stream()
        .filter(device -> !device.fix().isEmpty() && !isShown(device))
        .limit(LEFT_OUT_SHOWN)
        .forEach(device -> reply.withArray("notReady").add(row(device)));
    inventory
        .failures()
        .forEach(
            (provider, failure) ->
                reply
                    .withArray("errors")
                    .addObject()
                    .put("provider", provider)
                    .setAll(failure.toJson()));
    String hint = hint(inventory, matching.size(), shown.size());
    return hint.isEmpty() ? reply : reply.put("hint", hint);
  }

  private boolean isShown(Device device) {
    return !onlyAvailable || !udid.isEmpty() || device.isFree();
  }

  private static ObjectNode row(Device device) {
    return device.state() == State.AVAILABLE
        ? device.toJson()
        : device.toJson().put("state", Spelling.snake(device.state()));
  }

  /** Says why a list is empty or incomplete. */
  private String hint(Inventory inventory, int matching, int shown) {
    List<String> hints = new ArrayList<>();
    if (shown == 0 && matching > 0) {
      hints.add("%s match but are not free; available:false lists them.".formatted(matching));
    } else if (matching == 0 && !inventory.devices().isEmpty()) {
      String platforms =
          inventory.devices().stream()
              .map(Device::platformName)
              .distinct()
              .sorted()
              .collect(Collectors.joining(", "));
      hints.add(
          "None of the %s devices (%s) matches; loosen the filter."
              .formatted(inventory.devices().size(), platforms));
    }
    if (!inventory.unlisted().isEmpty()) {
      NoInventory unlisted = new NoInventory();
      hints.add(unlisted.getMessage() + " " + unlisted.next());
    }
    return String.join(" ", hints);
  }
}
