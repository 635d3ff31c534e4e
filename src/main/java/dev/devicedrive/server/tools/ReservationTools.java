package dev.devicedrive.server.tools;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.device.kobiton.DeviceReservations;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The tools that reserve a device and release it. */
public final class ReservationTools {
  private static final int DEFAULT_MINUTES = 30;

  private final DeviceReservations reservations;

  public ReservationTools(DeviceReservations reservations) {
    this.reservations = reservations;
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
    DeviceReservations.Reserved reserved =
        reservations.reserve(call.args().requiredText("udid"), minutes, call.userIntent());
    Reservation held = reserved.reservation();
    ObjectNode json = Json.object().put("reservationId", held.reservationId());
    json.put("expiresAt", held.until().truncatedTo(ChronoUnit.SECONDS).toString());
    json.setAll(reserved.device().toJson()).remove(List.of("available", "retryAfterSeconds"));
    reserved.warning().ifPresent(warning -> json.put("warning", warning));
    return Reply.of(json);
  }

  private Reply terminate(ToolCall call) {
    long id =
        call.args()
            .number("reservationId", 1, Long.MAX_VALUE)
            .orElseThrow(() -> Fields.missing("reservationId"));
    DeviceReservations.Ended ended = reservations.end(id, call.userIntent());
    ObjectNode json = Json.object().put("reservationId", id).put("state", "ENDED");
    if (!ended.madeHere()) {
      json.put("hint", "It was not made from this workspace, and may never have existed.");
    }
    return Reply.of(Simulated.mark(json, ended.simulated()));
  }
}
