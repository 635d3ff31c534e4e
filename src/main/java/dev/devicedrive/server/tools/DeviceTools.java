package dev.devicedrive.server.tools;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.provider.CapabilityReconciliation;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.DeviceQuery;
import dev.devicedrive.device.provider.DeviceRanking;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The tools that find devices and describe them. */
public final class DeviceTools {
  private static final int DEFAULT_LIMIT = 20;

  private final Supplier<Fleet> fleet;
  private final Redactor redactor;

  public DeviceTools(Supplier<Fleet> fleet, Redactor redactor) {
    this.fleet = fleet;
    this.redactor = redactor;
  }

  public List<Tool> tools() {
    return List.of(
        Tool.named(
                "listDevices",
                "Find devices, best match first. A simulated one runs only a demo shop.")
            .readOnly()
            .order(CallOrder.LATER)
            .takes(
                Param.string("platform").describe("Android, iOS or Web"),
                Param.string("deviceName").describe("Part of a name; * is a wildcard"),
                Param.string("platformVersion").describe("14, 17.* or 13+"),
                Param.string("udid"),
                Param.choice("deviceGroup", Group.class),
                Param.bool("available").describe("false adds busy and offline ones"),
                Param.integer("limit"),
                Param.integer("offset"))
            .handle(call -> Reply.of(list(call.args()))),
        Tool.named("getDeviceStatus", "A device's state and any cooldown, by udid or deviceId.")
            .readOnly()
            .order(CallOrder.DEVICE)
            .takes(Param.string("udid"), Param.integer("deviceId"))
            .handle(call -> Reply.of(status(call.args()))),
        Tool.named(
                "reconcileCapabilities",
                "Fit an Appium script's capabilities to a device. Ask before applying suggested.")
            .readOnly()
            .takes(
                Param.string("udid").required(),
                Param.object("capabilities").required(),
                Param.string("app"))
            .handle(call -> Reply.of(reconcile(call.args()))));
  }

  private ObjectNode list(Fields args) {
    DeviceQuery query =
        new DeviceQuery(
            new DeviceRanking.Criteria(
                args.text("platform").orElse(""),
                args.text("deviceName").orElse(""),
                args.text("platformVersion").orElse("")),
            args.text("udid").orElse(""),
            args.flag("available", true),
            args.integer("offset", 0, Integer.MAX_VALUE, 0),
            args.integer("limit", 1, Integer.MAX_VALUE, DEFAULT_LIMIT));
    Group group = args.choice("deviceGroup", Group.class).orElse(Group.ALL);
    return query.answer(fleet.get().list(group));
  }

  private ObjectNode status(Fields args) {
    String id =
        args.text("udid")
            .or(() -> args.number("deviceId", 0, Long.MAX_VALUE).map(String::valueOf))
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "\"udid\" or \"deviceId\" is required.", "Take one from listDevices."));
    Device device = fleet.get().device(id);
    return device.toJson().put("state", Spelling.snake(device.state()));
  }

  private ObjectNode reconcile(Fields args) {
    ObjectNode written =
        args.object("capabilities").orElseThrow(() -> Fields.missing("capabilities"));
    ObjectNode hidden = CapabilitySecrets.hide(written, redactor);
    Device device = fleet.get().device(args.requiredText("udid"));
    ObjectNode reply =
        CapabilityReconciliation.of(
            device, fleet.get().scriptTarget(device), hidden, args.text("app"));
    return hidden.equals(written)
        ? reply
        : reply.put("hint", "Credentials are masked here. Keep the script's own values for them.");
  }
}
