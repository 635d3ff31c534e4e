package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.HttpResult;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.KobitonRefusal;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.api.RestClient;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Ending;
import dev.devicedrive.device.provider.Device;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The cloud's records of sessions. A number that it does not know is {@code NO_SUCH_SESSION}. */
public final class CloudSessions {
  /** How long a record may go on saying that an ended session is running. */
  private static final Duration LAG = Duration.ofMinutes(5);

  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
  private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(2);

  private final Cloud cloud;

  /** Which sessions to list. Empty text matches all; case is ignored. */
  public record Filter(String state, String platform, String keyword) {
    public static final Filter ALL = new Filter("", "", "");
  }

  /** One command of a session. The shape of {@code data} is not documented. */
  public record Command(@Nullable Long id, @Nullable Instant createdAt, JsonNode data) {}

  /**
   * A session that is over.
   *
   * @param alreadyEnded whether it was over before this call
   * @param cooldownSeconds the estimated time left of its device's cooldown
   */
  public record Termination(
      String state, boolean alreadyEnded, long cooldownSeconds, boolean simulated) {}

  public CloudSessions(Cloud cloud) {
    this.cloud = cloud;
  }

  /** In the cloud's order. Filters are also applied here, since the route may ignore them. */
  public CloudPage<CloudSession> list(Filter filter, int offset, int limit) {
    LedgerHistory history = cloud.ledger().history();
    String state = CloudSession.state(filter.state());
    String word = filter.keyword().toLowerCase(Locale.ROOT);
    return CloudPage.read(
        page -> cloud.rest().get("v1/sessions", query(filter, history, page)),
        row ->
            row.number("id")
                .map(id -> CloudSession.of(id, row, history, cloud.simulates(row)))
                .filter(session -> state.isEmpty() || session.state().equals(state))
                .filter(
                    session ->
                        filter.platform().isEmpty()
                            || session.platformName().isEmpty()
                            || session.platformName().equalsIgnoreCase(filter.platform()))
                .filter(session -> mentions(row.json(), word)),
        offset,
        limit);
  }

  public CloudSession get(long id) {
    return session(id, record(id));
  }

  /** A session's commands, oldest first. */
  public CloudPage<Command> commands(long id, int offset, int limit) {
    return CloudPage.read(
        page -> read(id, "/commands", Map.of("page", Integer.toString(page))),
        row ->
            Optional.of(
                new Command(
                    row.number("id").orElse(null),
                    row.time("createdAt").orElse(null),
                    row.at("data").json())),
        offset,
        limit);
  }

  /** The taps and swipes that a person made in the live view, as Kobiton gives them. */
  public LenientJson userInputs(
      long id, Optional<Long> sinceMillis, Optional<Long> limit, String intent) {
    Map<String, Object> arguments = new HashMap<>(Map.of("sessionId", id));
    sinceMillis.ifPresent(since -> arguments.put("sinceTimestamp", since));
    limit.ifPresent(most -> arguments.put("limit", most));
    return cloud.hosted().read("getUserInputEvents", intent, arguments);
  }

  public CloudArtifacts artifacts(long id) {
    LenientJson row = record(id);
    return CloudArtifacts.of(session(id, row), row, cloud.time().now());
  }

  /** The log, or empty where the cloud has none yet. Its link is signed, so no key is sent. */
  public Optional<LogText> log(CloudArtifacts artifacts) {
    return Optional.ofNullable(artifacts.logUrl())
        .map(HttpUrl::parse)
        .map(
            url -> {
              HttpResult answer =
                  cloud.http().read(new Request.Builder().url(url).build(), DOWNLOAD_TIMEOUT);
              if (!answer.ok()) {
                throw new Failure(
                    ErrorCode.UPSTREAM_ERROR,
                    "The storage host %s refused the log: %s."
                        .formatted(url.host(), answer.summary()),
                    "Try again, which gets a new link.");
              }
              return LogText.of(answer.body());
            });
  }

  /**
   * Forces a session to end, which starts its device's cooldown. A second end counts as done.
   *
   * @param device the session's, where the caller knows it; then no record is needed
   */
  public Termination terminate(long id, @Nullable Device device) {
    Optional<CloudSession> session = device == null ? Optional.of(get(id)) : ifReadable(id);
    boolean simulated =
        cloud.simulated()
            || (device != null ? device.simulated() : session.orElseThrow().simulated());
    Optional<String> over =
        session.filter(CloudSession::over).map(CloudSession::state).or(() -> force(id));
    if (over.isEmpty()) {
      String udid = device != null ? device.udid() : session.orElseThrow().udid();
      Long deviceId = device != null ? device.deviceId() : session.orElseThrow().deviceId();
      Instant now = cloud.time().now();
      cloud
          .ledger()
          .note(
              new Ending(now, id, udid, deviceId, true, now.plus(cloud.delays().cooldown()), null));
    }
    long left =
        cloud
            .ledger()
            .history()
            .ending(id)
            .map(ending -> ending.cooldownLeft(cloud.time().now()))
            .orElse(0L);
    return new Termination(over.orElse("TERMINATED"), over.isPresent(), left, simulated);
  }

  /** The newest running session that began on a device at about this time or later. */
  public Optional<CloudSession> startedOn(Device device, Instant since) {
    Instant earliest = since.minus(CLOCK_SKEW);
    return list(new Filter(CloudSession.RUNNING, "", ""), 0, 200).items().stream()
        .filter(
            session ->
                (device.deviceId() != null && device.deviceId().equals(session.deviceId()))
                    || (!device.udid().isEmpty() && device.udid().equals(session.udid())))
        .filter(session -> session.createdAt() == null || !session.createdAt().isBefore(earliest))
        .max(Comparator.comparingLong(CloudSession::id));
  }

  /**
   * The running session whose record contains this text, unless it is known to be on another
   * device. Each full record is read, since a row of the list may lack the text.
   */
  public Optional<CloudSession> marked(String mark, String udid) {
    return list(new Filter(CloudSession.RUNNING, "", ""), 0, 200).items().stream()
        .filter(session -> session.udid().isEmpty() || session.udid().equals(udid))
        .filter(session -> recordContains(session.id(), mark))
        .findFirst();
  }

  private boolean recordContains(long id, String mark) {
    try {
      return mentions(record(id).json(), mark);
    } catch (Failure unreadable) {
      return false;
    }
  }

  /** Sends the terminate route once. Returns the session's state if it turns out to be over. */
  private Optional<String> force(long id) {
    try {
      cloud.rest().change("DELETE", "v1/sessions/" + id + "/terminate", null);
      return Optional.empty();
    } catch (KobitonRefusal refusal) {
      boolean saysOver =
          refusal.reason().matches("(?is).*(already|not running|\\bended|finished).*");
      return Optional.of(
          cloud
              .ledger()
              .history()
              .ending(id)
              .map(Ending::state)
              .or(() -> ifReadable(id).filter(CloudSession::over).map(CloudSession::state))
              .or(() -> Optional.of("ENDED").filter(state -> saysOver))
              .orElseThrow(() -> refusal));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.OUTCOME_UNKNOWN
          && ifReadable(id).filter(session -> session.state().equals("TERMINATED")).isPresent()) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private Optional<CloudSession> ifReadable(long id) {
    try {
      return Optional.of(get(id));
    } catch (Failure notKnown) {
      return Optional.empty();
    }
  }

  /**
   * The query for one page. The state filter is left out if we recently ended a session in that
   * state: the cloud may still call that session running, and would not list it.
   */
  private Map<String, String> query(Filter filter, LedgerHistory history, int page) {
    String state = CloudSession.state(filter.state());
    Instant recent = cloud.time().now().minus(LAG);
    boolean mayLag =
        history.endings().stream()
            .anyMatch(ending -> ending.state().equals(state) && ending.at().isAfter(recent));
    Map<String, String> query = new HashMap<>();
    query.put("page", Integer.toString(page));
    query.put("state", mayLag ? "" : state);
    query.put("platform", LenientJson.platformName(filter.platform()));
    query.put("keyword", filter.keyword());
    query.values().removeIf(String::isEmpty);
    return query;
  }

  private static boolean mentions(JsonNode node, String word) {
    return word.isEmpty()
        || Json.text(node).filter(text -> text.toLowerCase(Locale.ROOT).contains(word)).isPresent()
        || node.valueStream().anyMatch(part -> mentions(part, word));
  }

  private CloudSession session(long id, LenientJson row) {
    return CloudSession.of(id, row, cloud.ledger().history(), cloud.simulates(row));
  }

  private LenientJson record(long id) {
    LenientJson row = read(id, "", Map.of()).inside("session", "data");
    if (!row.at("id", "state").present()) {
      throw RestClient.lacks("a session");
    }
    return row;
  }

  private LenientJson read(long id, String below, Map<String, String> query) {
    try {
      return cloud.rest().get("v1/sessions/" + id + below, query);
    } catch (KobitonRefusal refusal) {
      throw refusal.status() == 404
          ? new Failure(
              ErrorCode.NO_SUCH_SESSION,
              "This Kobiton account has no session " + id + ".",
              "Use an id from listSessions.")
          : refusal;
    }
  }
}
