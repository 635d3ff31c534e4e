package dev.devicedrive.insight.history;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore.Stored;
import dev.devicedrive.core.store.StoredDevice;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** One session as the store, the cloud or both know it. At least one of them does. */
public record MergedSession(
    String provider, Optional<Stored> stored, Optional<CloudSession> remote) {
  /** The state of a session that is over, where nothing tells how it ended. */
  static final String ENDED = "ENDED";

  private static final int INTENT_CHARS = 120;

  static MergedSession of(Stored stored) {
    return new MergedSession(stored.record().provider(), Optional.of(stored), Optional.empty());
  }

  MergedSession with(CloudSession session) {
    return new MergedSession(provider, stored, Optional.of(session));
  }

  public Optional<SessionRecord> record() {
    return stored.map(Stored::record);
  }

  public Optional<Long> number() {
    return remote.map(CloudSession::id).or(() -> record().map(SessionRecord::kobitonSessionId));
  }

  /** The WebDriver id, or else Kobiton's number. */
  public String id() {
    return record().map(SessionRecord::sessionId).orElseGet(() -> number().orElseThrow() + "");
  }

  /**
   * The state in Kobiton's terms, whatever the provider. If we ended the session, that counts even
   * while the cloud still calls it running.
   */
  public String state() {
    Optional<String> settled = remote.filter(CloudSession::over).map(CloudSession::state);
    Optional<SessionRecord.End> end = record().map(SessionRecord::end);
    if (settled.isPresent() || end.isEmpty()) {
      return settled.orElseGet(
          () -> stored.isPresent() ? CloudSession.RUNNING : remote.orElseThrow().state());
    }
    if (end.get().outcome() == SessionRecord.Outcome.GONE) {
      return ENDED;
    }
    if (!end.get().deleted()) {
      return remote.map(CloudSession::state).orElse("UNCONFIRMED");
    }
    return end.get().outcome() == SessionRecord.Outcome.TERMINATED ? "TERMINATED" : "COMPLETE";
  }

  public boolean running() {
    return state().equals(CloudSession.RUNNING);
  }

  /** Why we ended it, or {@code blocked} while it waits for the user. */
  public Optional<String> outcome() {
    return record()
        .map(SessionRecord::end)
        .map(end -> end.outcome().word())
        .or(
            () ->
                record()
                    .map(SessionRecord::state)
                    .filter(SessionRecord.State.BLOCKED::equals)
                    .map(SessionRecord.State::word));
  }

  public boolean simulated() {
    return record().filter(SessionRecord::simulated).isPresent()
        || remote.filter(CloudSession::simulated).isPresent();
  }

  public Optional<Instant> startedAt() {
    return record().map(SessionRecord::startedAt).or(() -> remote.map(CloudSession::createdAt));
  }

  public String udid() {
    return device(StoredDevice::udid, CloudSession::udid);
  }

  String platformName() {
    return device(StoredDevice::platformName, CloudSession::platformName);
  }

  /** What the session was for: our intent, or else its name in the cloud. */
  String intent() {
    return record()
        .map(SessionRecord::intent)
        .filter(intent -> !intent.isEmpty())
        .or(() -> remote.map(CloudSession::name))
        .orElse("");
  }

  /** The capabilities that were asked for; empty if they are not known. */
  public ObjectNode capabilities(SourceErrors errors) {
    return errors
        .reading("store", () -> stored.map(one -> one.folder().capabilities()))
        .or(() -> remote.map(CloudSession::desired))
        .orElseGet(Json::object);
  }

  /** The fields that every reply about this session starts with. */
  public ObjectNode heading() {
    ObjectNode json = Json.object().put("sessionId", id());
    number().ifPresent(number -> json.put("kobitonSessionId", number));
    json.put("state", state());
    return Simulated.mark(json, simulated());
  }

  /** The session's row in a list, without the fields that are not known. */
  ObjectNode row() {
    ObjectNode json = heading();
    outcome().ifPresent(outcome -> json.put("outcome", outcome));
    json.put("provider", provider).put("udid", udid());
    json.put("deviceName", device(StoredDevice::deviceName, CloudSession::deviceName));
    json.put("platformName", platformName());
    startedAt().ifPresent(at -> json.put("startedAt", toSecond(at)));
    json.put("intent", Texts.shorten(intent(), INTENT_CHARS));
    return withoutBlanks(json);
  }

  /** A field of the device: from the stored record, else from the cloud's, else empty. */
  String device(Function<StoredDevice, String> inStore, Function<CloudSession, String> inCloud) {
    return record()
        .map(SessionRecord::device)
        .map(inStore)
        .filter(text -> !text.isEmpty())
        .or(() -> remote.map(inCloud))
        .orElse("");
  }

  /** A time as replies show it. */
  public static String toSecond(Instant at) {
    return at.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  static ObjectNode withoutBlanks(ObjectNode json) {
    return json.removeIf(
        value -> value.isNull() || (value.isString() && value.asString().isEmpty()));
  }
}
