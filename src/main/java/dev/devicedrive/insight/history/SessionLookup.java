package dev.devicedrive.insight.history;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.SessionStore.Stored;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionHandles;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds a session by either of its ids.
 *
 * @param held this process's open sessions by id, which are found even if their files are damaged
 */
public record SessionLookup(
    SessionStore store, CloudSelector clouds, Function<String, Optional<Session>> held) {

  /** The session, with the cloud's record where that can be read. */
  public MergedSession find(String id, SourceErrors errors) {
    return stored(id).map(known -> refreshed(known, errors)).orElseGet(() -> inCloud(id));
  }

  /**
   * The cloud that ran the session, if it is on with the same account. In another account the same
   * number would mean another session.
   */
  public Optional<KobitonProvider> cloudOf(MergedSession known) {
    return clouds
        .named(known.provider())
        .filter(cloud -> known.number().isPresent())
        .filter(
            cloud ->
                known
                    .record()
                    .map(record -> cloud.isOfThisAccount(SessionHandles.bare(record)))
                    .orElse(true));
  }

  /** What the ledger has on the account that ran a session. */
  public LedgerHistory ledgerOf(MergedSession known) {
    return clouds
        .named(known.provider())
        .map(
            cloud ->
                known
                    .record()
                    .map(SessionHandles::bare)
                    .map(cloud::historyOf)
                    .orElseGet(cloud::history))
        .orElse(LedgerHistory.EMPTY);
  }

  /** The session, without asking the cloud about one that is stored. */
  public MergedSession storedOrInCloud(String id) {
    return stored(id).orElseGet(() -> inCloud(id));
  }

  Optional<MergedSession> stored(String id) {
    return held.apply(id)
        .map(session -> new Stored(session.folder(), session.record()))
        .or(() -> store.find(id).map(folder -> new Stored(folder, folder.record())))
        .map(MergedSession::of);
  }

  MergedSession refreshed(MergedSession known, SourceErrors errors) {
    return errors
        .reading(
            known.provider(),
            () -> cloudOf(known).map(cloud -> cloud.sessions().get(known.number().orElseThrow())))
        .map(known::with)
        .orElse(known);
  }

  /** A session that was not started from this workspace. */
  MergedSession inCloud(String id) {
    if (id.matches("\\d{1,18}")) {
      for (KobitonProvider cloud : clouds.all()) {
        try {
          return new MergedSession(
              cloud.name(),
              Optional.empty(),
              Optional.of(cloud.sessions().get(Long.parseLong(id))));
        } catch (Failure failure) {
          if (failure.code() != ErrorCode.NO_SUCH_SESSION) {
            throw failure;
          }
        }
      }
    }
    if (clouds.all().stream().anyMatch(cloud -> cloud.historyWithStart(id).isPresent())) {
      throw new Failure(
          ErrorCode.NO_SUCH_SESSION,
          id + " is a start that failed, so it has no session.",
          "Pass it to triageSession.");
    }
    throw new Failure(
        ErrorCode.NO_SUCH_SESSION,
        "No session %s is known to this workspace or to its providers."
            .formatted(Json.quote(Texts.shorten(id, 100))),
        "Take a sessionId from listSessions. A session started elsewhere goes by Kobiton's number.");
  }
}
