package dev.devicedrive.device.kobiton.ledger;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What this workspace did with one account, oldest first. */
public record LedgerHistory(
    List<Upload> uploads,
    List<Reservation> reservations,
    List<Ending> endings,
    List<FailedStart> failedStarts) {
  public static final LedgerHistory EMPTY =
      new LedgerHistory(List.of(), List.of(), List.of(), List.of());

  private static final Duration KEPT_FOR = Duration.ofDays(30);
  private static final int MOST_OF_A_KIND = 100;
  private static final int MOST_FAILED_STARTS = 30;

  public LedgerHistory {
    uploads = List.copyOf(uploads);
    reservations = List.copyOf(reservations);
    endings = List.copyOf(endings);
    failedStarts = List.copyOf(failedStarts);
  }

  /** One thing that happened. A later entry with the same key takes its place. */
  public sealed interface Entry {
    Instant at();

    Object key();
  }

  /**
   * An app file that was sent at {@code at}.
   *
   * @param sha256 of its bytes; empty where another program sent them
   * @param confirmedAt when parsing began
   * @param state the last parsing state seen
   * @param parsedAt when a final state was first seen, which may be long after it was reached
   */
  public record Upload(
      Instant at,
      String appPath,
      String filename,
      String sha256,
      @Nullable Instant confirmedAt,
      @Nullable Long versionId,
      @Nullable Long appId,
      @Nullable String state,
      @Nullable Instant parsedAt)
      implements Entry {
    public Upload {
      requireAll(at, appPath, filename, sha256);
    }

    public static Upload sent(Instant at, String appPath, String filename, String sha256) {
      return new Upload(at, appPath, filename, sha256, null, null, null, null, null);
    }

    public Upload confirmed(Instant now, long version, @Nullable Long app) {
      return new Upload(at, appPath, filename, sha256, now, version, app, null, null);
    }

    public Upload parsed(Instant now, String finalState, @Nullable Long app) {
      return new Upload(
          at, appPath, filename, sha256, confirmedAt, versionId, app, finalState, now);
    }

    @Override
    public Object key() {
      return appPath;
    }
  }

  /**
   * Our hold on a device.
   *
   * @param readyAt when a session first started under it
   * @param endedAt when we gave it up
   */
  public record Reservation(
      Instant at,
      long reservationId,
      String udid,
      Instant until,
      @Nullable Instant readyAt,
      @Nullable Instant endedAt)
      implements Entry {
    public Reservation {
      requireAll(at, udid, until);
    }

    public boolean holdsAt(Instant now) {
      return endedAt == null && now.isBefore(until);
    }

    public Reservation ready(Instant now) {
      return new Reservation(at, reservationId, udid, until, now, endedAt);
    }

    public Reservation ended(Instant now) {
      return new Reservation(at, reservationId, udid, until, readyAt, now);
    }

    @Override
    public Object key() {
      return reservationId;
    }
  }

  /**
   * A session that we ended.
   *
   * @param udid empty where it is not known
   * @param terminated whether it was forced, as opposed to ended through WebDriver
   * @param cooldownUntil the estimated end of the device's cooldown; {@code at} where there is none
   * @param readyAt when the device next accepted a session or a reservation of ours, which cuts a
   *     cooldown short
   */
  public record Ending(
      Instant at,
      long kobitonSessionId,
      String udid,
      @Nullable Long deviceId,
      boolean terminated,
      Instant cooldownUntil,
      @Nullable Instant readyAt)
      implements Entry {
    public Ending {
      requireAll(at, udid, cooldownUntil);
    }

    /** The state that the cloud's record will come to show. */
    public String state() {
      return terminated ? "TERMINATED" : "COMPLETE";
    }

    public boolean wasOn(String device, @Nullable Long number) {
      return (!udid.isEmpty() && udid.equals(device))
          || (number != null && number.equals(deviceId));
    }

    /** Whole seconds, rounded up, until the cooldown is thought to end; 0 once it has. */
    public long cooldownLeft(Instant now) {
      long left = Duration.between(now, cooldownUntil).plusNanos(999_999_999).toSeconds();
      return readyAt == null ? Math.max(0, left) : 0;
    }

    public Ending ready(Instant now) {
      return new Ending(at, kobitonSessionId, udid, deviceId, terminated, cooldownUntil, now);
    }

    @Override
    public Object key() {
      return kobitonSessionId;
    }
  }

  /**
   * A {@code startSession} that began at {@code at} and gave no session.
   *
   * @param id what the failure's {@code startId} said
   * @param udid empty where none was asked for
   * @param app as the hub was or would have been given it
   * @param error the failed reply; with {@code OUTCOME_UNKNOWN} a session may exist, and {@code
   *     kobitonSessionId} in it names the likely one
   */
  public record FailedStart(
      Instant at,
      String id,
      String udid,
      @Nullable String app,
      ObjectNode capabilities,
      ObjectNode error)
      implements Entry {
    public FailedStart {
      requireAll(at, id, udid, capabilities, error);
    }

    @Override
    public Object key() {
      return id;
    }
  }

  /** Our reservation of a device, if it still holds. */
  public Optional<Reservation> reservationOf(String udid, Instant now) {
    return last(reservations, held -> held.udid().equals(udid) && held.holdsAt(now));
  }

  public Optional<Reservation> reservation(long reservationId) {
    return last(reservations, held -> held.reservationId() == reservationId);
  }

  public Optional<Ending> ending(long kobitonSessionId) {
    return last(endings, ending -> ending.kobitonSessionId() == kobitonSessionId);
  }

  /**
   * Our last session on a device, unless the device has accepted a session or a reservation of ours
   * since.
   */
  public Optional<Ending> lastEndingOn(String udid, @Nullable Long deviceId) {
    return last(endings, ending -> ending.wasOn(udid, deviceId))
        .filter(ending -> ending.readyAt() == null);
  }

  /** When {@link #lastEndingOn} was, if it was not forced. */
  public Optional<Instant> cleanEndOn(String udid, @Nullable Long deviceId) {
    return lastEndingOn(udid, deviceId).filter(ending -> !ending.terminated()).map(Ending::at);
  }

  /** The seconds for which a device is thought to go on cooling down, if it is. */
  public Optional<Long> cooldownOf(String udid, @Nullable Long deviceId, Instant now) {
    return lastEndingOn(udid, deviceId)
        .map(ending -> ending.cooldownLeft(now))
        .filter(left -> left > 0);
  }

  public Optional<Upload> upload(Predicate<Upload> wanted) {
    return last(uploads, wanted);
  }

  public Optional<Upload> uploadOf(long versionId) {
    return upload(upload -> Long.valueOf(versionId).equals(upload.versionId()));
  }

  public Optional<FailedStart> failedStart(String id) {
    return last(failedStarts, start -> start.id().equals(id));
  }

  Stream<Entry> entries() {
    return Stream.of(uploads, reservations, endings, failedStarts).flatMap(List::stream);
  }

  /** This history with the entries added, and without those that are too old or too many. */
  LedgerHistory with(List<? extends Entry> added, Instant now) {
    List<Entry> all = Stream.concat(entries(), added.stream()).toList();
    Instant oldest = now.minus(KEPT_FOR);
    return new LedgerHistory(
        kept(all, Upload.class, oldest, MOST_OF_A_KIND),
        kept(all, Reservation.class, oldest, MOST_OF_A_KIND),
        kept(all, Ending.class, oldest, MOST_OF_A_KIND),
        kept(all, FailedStart.class, oldest, MOST_FAILED_STARTS));
  }

  private static <T extends Entry> List<T> kept(
      List<Entry> all, Class<T> kind, Instant oldest, int most) {
    Map<Object, T> latest = new LinkedHashMap<>();
    all.stream()
        .filter(entry -> kind.isInstance(entry) && entry.at().isAfter(oldest))
        .forEach(entry -> latest.put(entry.key(), kind.cast(entry)));
    return latest.values().stream()
        .sorted(Comparator.comparing(Entry::at))
        .skip(Math.max(0, latest.size() - most))
        .toList();
  }

  private static <T> Optional<T> last(List<T> entries, Predicate<T> wanted) {
    return entries.stream().filter(wanted).reduce((earlier, later) -> later);
  }

  /** A file that lacks one of these is damaged, which must show when it is read. */
  private static void requireAll(Object... fields) {
    for (Object field : fields) {
      requireNonNull(field, "an entry lacks a field");
    }
  }
}
