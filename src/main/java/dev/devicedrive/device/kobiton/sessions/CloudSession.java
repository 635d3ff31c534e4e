package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Ending;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The cloud's record of a session. Text that it does not give is empty.
 *
 * @param state {@link #RUNNING}, {@code COMPLETE}, {@code PASSED}, {@code FAILED}, {@code TIMEOUT},
 *     {@code ERROR}, {@code TERMINATED}, or {@code UNKNOWN} where none is given
 * @param lagging whether the cloud still calls it running although we ended it; {@code state} and
 *     {@code endedAt} are then the ledger's
 * @param desired the capabilities that were asked for
 * @param actual the capabilities that it ran with
 */
public record CloudSession(
    long id,
    String name,
    String state,
    boolean lagging,
    String type,
    @Nullable Long deviceId,
    String udid,
    String deviceName,
    String platformName,
    String platformVersion,
    @Nullable Instant createdAt,
    @Nullable Instant endedAt,
    ObjectNode desired,
    ObjectNode actual,
    boolean simulated) {
  public static final String RUNNING = "START";

  public boolean running() {
    return state.equals(RUNNING);
  }

  /** Whether it is known to have ended. */
  public boolean over() {
    return !running() && !state.equals("UNKNOWN");
  }

  /** A state as Kobiton's API spells it. */
  static String state(String written) {
    String state = written.toUpperCase(Locale.ROOT);
    return state.equals("RUNNING") ? RUNNING : state;
  }

  static CloudSession of(long id, LenientJson row, LedgerHistory history, boolean simulated) {
    String state = state(row.text("state").orElse("UNKNOWN"));
    // An end from before this session began belongs to another that had the same number.
    Instant began = row.time("createdAt").orElse(Instant.EPOCH);
    Optional<Ending> ours =
        history.ending(id).filter(ending -> state.equals(RUNNING) && !ending.at().isBefore(began));
    LenientJson desired = row.at("executionData").at("desired");
    LenientJson actual = row.at("executionData").at("actual");
    return new CloudSession(
        id,
        row.text("name").orElse(""),
        ours.map(Ending::state).orElse(state),
        ours.isPresent(),
        row.text("type").orElse(""),
        row.number("deviceId").orElse(null),
        source("udid", row, actual, desired).text("udid", "appium:udid").orElse(""),
        source("deviceName", row, actual, desired)
            .text("deviceName", "appium:deviceName")
            .orElse(""),
        source("platformName", row, actual, desired).platform("platformName"),
        source("platformVersion", row, actual, desired)
            .text("platformVersion", "appium:platformVersion")
            .orElse(""),
        row.time("createdAt").orElse(null),
        ours.map(Ending::at).or(() -> row.time("endedAt")).orElse(null),
        object(desired),
        object(actual),
        simulated);
  }

  private static LenientJson source(String name, LenientJson... places) {
    for (LenientJson place : places) {
      if (place.text(name, "appium:" + name).isPresent()) {
        return place;
      }
    }
    return places[0];
  }

  private static ObjectNode object(LenientJson part) {
    return part.json() instanceof ObjectNode object ? object : Json.object();
  }
}
