package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Fetches what a driver has logged since it was last asked. A log that it refuses, or that twice in
 * a row does not arrive, is not asked for again.
 */
public final class LogFetcher {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** Appium keeps this many lines between two requests, and drops older ones. */
  private static final int APPIUM_BUFFER = 10_000;

  private final Wire wire;
  private final Set<LogType> unavailable = EnumSet.noneOf(LogType.class);
  private final Set<LogType> failedLast = EnumSet.noneOf(LogType.class);

  private boolean hasAnswered;

  /** {@code whole} is false if entries may have been lost since the last request. */
  public record Fetched(List<LogEntry> entries, boolean whole) {}

  public LogFetcher(Wire wire) {
    this.wire = wire;
  }

  public boolean offers(LogType type) {
    return !unavailable.contains(type);
  }

  /** Empty where the log could not be read. A lost session shows at the next command. */
  public Optional<Fetched> fetch(LogType type) {
    if (!offers(type)) {
      return Optional.empty();
    }
    try {
      return MemoryGuard.ifRoom(() -> request(type));
    } catch (Failure failure) {
      noteFailure(type, failure);
      return Optional.empty();
    }
  }

  private void noteFailure(LogType type, Failure failure) {
    if (failure instanceof DriverFailure answer
        && answer.error().matches("no such window|unexpected alert open")) {
      return;
    }
    // On Android it is chromedriver that answers for a page, so logcat may still be there.
    if (failure.code() == ErrorCode.UNSUPPORTED && !hasAnswered && type != LogType.CHROME_CONSOLE) {
      unavailable.addAll(List.of(LogType.values()));
    } else if (failure.code() == ErrorCode.UNSUPPORTED
        || isRefusal(failure)
        || !failedLast.add(type)) {
      unavailable.add(type);
    }
  }

  private Optional<Fetched> request(LogType type) {
    JsonNode entries = wire.take("/se/log", Json.object().put("type", type.wireName()), TIMEOUT);
    if (!entries.isArray()) {
      unavailable.add(type);
      return Optional.empty();
    }
    failedLast.remove(type);
    hasAnswered = true;
    return Optional.of(
        new Fetched(
            entries.valueStream().map(LogEntry::of).toList(), entries.size() != APPIUM_BUFFER));
  }

  /** Whether the driver itself said no, as opposed to a relay that is busy or lost its way. */
  private static boolean isRefusal(Failure failure) {
    return failure instanceof DriverFailure answer
        && !answer.error().isEmpty()
        && !answer.lostOnTheWay()
        && answer.code() != ErrorCode.TIMEOUT;
  }
}
