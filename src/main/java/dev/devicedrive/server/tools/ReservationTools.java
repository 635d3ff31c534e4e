package dev.devicedrive.server.tools;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The tools that hold a device and let it go. */
public final class ReservationTools {
  private static final int DEFAULT_MINUTES = 30;
  private static final String JUST_START = "Call startSession, which needs no reservation.";

  private final CloudSelector clouds;
  private final Supplier<Fleet> fleet;

  public ReservationTools(CloudSelector clouds, Supplier<Fleet> fleet) {
    this.clouds = clouds;
    this.fleet = fleet;
  }

  public List<Tool> tools() {
    return List.of(
        Tool.named(
                "reserveDevice",
                "Hold a Kobiton device (may cost money). Optional before startSession.")
            .order(CallOrder.DEVICE)
            .takes(
                Param.string("udid").required(),
                Param.integer("durationMinutes").describe("Default 30"))
            .handle(this::reserve),
        Tool.named("terminateReservation", "Release a held device.")
            .order(CallOrder.DEVICE)
            .destructive()
            .idempotent()
            .takes(Param.integer("reservationId").required())
            .handle(this::terminate));
  }

  private Reply reserve(ToolCall call) {
    int minutes = call.args().integer("durationMinutes", 1, Integer.MAX_VALUE, DEFAULT_MINUTES);
    Device device = find(call.args().requiredText("udid"));
    KobitonProvider cloud =
        clouds.named(device.provider()).orElseThrow(() -> noReservations(device.provider()));
    Reservation held;
    try {
      held =
          cloud
              .reservations()
              .reserve(
                  device,
                  minutes,
                  call.userIntent().orElse("Hold the device for an automation session"));
    } catch (Failure failure) {
      throw device.simulated() ? failure.with("simulated", true) : failure;
    }
    fleet.get().changed();
    ObjectNode json = Json.object().put("reservationId", held.reservationId());
    json.put("expiresAt", held.until().truncatedTo(ChronoUnit.SECONDS).toString());
    json.setAll(device.toJson()).remove(List.of("available", "retryAfterSeconds"));
    cloud.cloud().ledger().takeWarning().ifPresent(warning -> json.put("warning", warning));
    return Reply.of(json);
  }

  private Reply terminate(ToolCall call) {
    long id =
        call.args()
            .number("reservationId", 1, Long.MAX_VALUE)
            .orElseThrow(() -> Fields.missing("reservationId"));
    Optional<KobitonProvider> ours = clouds.withReservation(id);
    KobitonProvider cloud =
        ours.orElseGet(
            () -> clouds.first("Other devices are never reserved; control ends a session."));
    boolean simulated =
        cloud
            .reservations()
            .end(id, call.userIntent().orElse("Release a device that is no longer needed"));
    fleet.get().changed();
    ObjectNode json = Json.object().put("reservationId", id).put("state", "ENDED");
    if (ours.isEmpty()) {
      json.put("hint", "It was not made from this workspace, and may never have existed.");
    }
    return Reply.of(simulated ? json.put("simulated", true) : json);
  }

  /** An Appium server lists no devices, so an id that nothing lists may well be one of its own. */
  private Device find(String udid) {
    if (clouds.all().isEmpty()) {
      throw noReservations(String.join(" and ", fleet.get().providers()));
    }
    try {
      return fleet.get().device(udid);
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.UNSUPPORTED && fleet.get().acceptsUnlisted(udid)
          ? noReservations("webdriver")
          : failure;
    }
  }

  private static Failure noReservations(String provider) {
    return Failure.unsupported("Devices of " + provider + " cannot be reserved.", JUST_START);
  }
}
