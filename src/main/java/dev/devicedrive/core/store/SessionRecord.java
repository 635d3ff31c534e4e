package dev.devicedrive.core.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * {@code session.json}. Its {@code formatVersion} applies to every file in the session's folder.
 *
 * @param device the device as its provider described it
 * @param start how the caller asked for the session, in the words of {@code startSession}
 * @param granted the capabilities that the server answered with
 * @param resume what the provider needs to reach the session again
 * @param reason the caller's or our words for why it is blocked or ended
 * @param end null until the session has ended
 */
public record SessionRecord(
    String sessionId,
    @Nullable Long kobitonSessionId,
    String provider,
    StoredDevice device,
    State state,
    String intent,
    ObjectNode start,
    int maxIters,
    boolean keepAlive,
    Instant startedAt,
    @Nullable String liveViewUrl,
    @Nullable String reason,
    @Nullable End end,
    ObjectNode granted,
    Map<String, String> resume) {

  static final int FORMAT_VERSION = 1;

  /** Where the session stands. A blocked one is still open, waiting for the user's answer. */
  public enum State {
    OPEN,
    BLOCKED,
    ENDED;

    @JsonValue
    public String word() {
      return Spelling.snake(this);
    }
  }

  /** Why a session ended. */
  public enum Outcome {
    DONE,
    BLOCKED,
    /** A replayed test did not pass. */
    FAILED,
    MAX_ITERS,
    CANCELLED,
    SERVER_STOPPED,
    TERMINATED,
    /** The agent made no call on it for too long. */
    IDLE,
    /** The server no longer knew it. */
    GONE;

    @JsonValue
    public String word() {
      return Spelling.snake(this);
    }
  }

  /**
   * How it ended.
   *
   * @param deleted false where DELETE failed and the session was left to time out
   */
  public record End(Outcome outcome, Instant at, boolean deleted, @Nullable String explorerUrl) {
    public End {
      Objects.requireNonNull(outcome, "the end has no outcome");
      Objects.requireNonNull(at, "the end has no time");
    }
  }

  /** Rejects a missing field, so that reading such a file reports it as damaged. */
  public SessionRecord {
    for (Object required :
        new Object[] {
          sessionId, provider, device, state, intent, start, startedAt, granted, resume
        }) {
      Objects.requireNonNull(required, "a field is missing");
    }
  }

  public boolean simulated() {
    return device.simulated();
  }

  public String udid() {
    return device.udid();
  }

  /** Whether this is its WebDriver id or Kobiton's number for it. */
  public boolean isCalled(String id) {
    return sessionId.equals(id)
        || (kobitonSessionId != null && id.equals(kobitonSessionId.toString()));
  }

  /** Whether its end was asked for and not confirmed, so that it may still run. */
  @JsonIgnore
  public boolean isUnconfirmed() {
    return end != null && !end.deleted();
  }

  /** The state as replies give it. */
  public String stateWord() {
    return isUnconfirmed() ? "unconfirmed" : state.word();
  }

  public SessionRecord opened() {
    return with(State.OPEN, null, null);
  }

  public SessionRecord blocked(String why) {
    return with(State.BLOCKED, why, null);
  }

  public SessionRecord ended(End how, String why) {
    return with(State.ENDED, why, how);
  }

  /**
   * A copy with only what is needed to end the session. It omits the caller's text, which may turn
   * out to hold a secret.
   */
  SessionRecord bare() {
    return new SessionRecord(
        sessionId,
        kobitonSessionId,
        provider,
        device,
        state,
        "",
        Json.object(),
        maxIters,
        keepAlive,
        startedAt,
        null,
        null,
        null,
        Json.object(),
        resume);
  }

  private SessionRecord with(State now, @Nullable String why, @Nullable End how) {
    return new SessionRecord(
        sessionId,
        kobitonSessionId,
        provider,
        device,
        now,
        intent,
        start,
        maxIters,
        keepAlive,
        startedAt,
        liveViewUrl,
        why,
        how,
        granted,
        resume);
  }
}
