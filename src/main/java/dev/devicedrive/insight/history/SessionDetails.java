package dev.devicedrive.insight.history;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore.Stored;
import dev.devicedrive.core.store.StoredDevice;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.device.provider.CapabilitySecrets;
import java.nio.file.Files;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The record of one session. */
public record SessionDetails(SessionLookup lookup, Redactor redactor) {
  private static final int TEXT_CHARS = 1000;

  public ObjectNode of(String id) {
    SourceErrors errors = new SourceErrors();
    MergedSession session = lookup.find(id, errors);
    Optional<SessionRecord.End> end = session.record().map(SessionRecord::end);
    ObjectNode json = session.row().put("intent", Texts.shorten(session.intent(), TEXT_CHARS));
    json.put(
        "platformVersion",
        session.device(StoredDevice::platformVersion, CloudSession::platformVersion));
    end.map(SessionRecord.End::at)
        .or(() -> session.remote().map(CloudSession::endedAt))
        .ifPresent(at -> json.put("endedAt", MergedSession.toSecond(at)));
    session.stored().ifPresent(stored -> addStored(stored, json, errors));
    Optional.of(session.capabilities(errors))
        .filter(asked -> !asked.isEmpty())
        .ifPresent(asked -> json.set("capabilities", CapabilitySecrets.hide(asked, redactor)));
    if (session.running()) {
      json.put("liveViewUrl", session.record().map(SessionRecord::liveViewUrl).orElse(null));
    } else {
      json.put("explorerUrl", explorerUrl(lookup, session).orElse(null));
    }
    return errors.addTo(MergedSession.withoutBlanks(json.put("hint", hint(session))));
  }

  static Optional<String> explorerUrl(SessionLookup lookup, MergedSession session) {
    return session
        .record()
        .map(SessionRecord::end)
        .map(SessionRecord.End::explorerUrl)
        .or(
            () ->
                session
                    .remote()
                    .flatMap(
                        row ->
                            lookup
                                .cloudOf(session)
                                .map(cloud -> cloud.cloud().account().explorerUrl(row.id()))));
  }

  private static void addStored(Stored stored, ObjectNode json, SourceErrors errors) {
    SessionFolder folder = stored.folder();
    Optional.ofNullable(stored.record().reason())
        .ifPresent(reason -> json.put("reason", Texts.shorten(reason, TEXT_CHARS)));
    errors
        .reading("store", () -> Optional.of(folder.lastIteration()))
        .ifPresent(last -> json.put("iterations", last));
    json.put("sessionDir", folder.path().toString());
    if (Files.exists(folder.report())) {
      json.put("report", folder.report().toString());
    }
  }

  private String hint(MergedSession session) {
    if (session.remote().filter(row -> row.lagging() || row.running()).isPresent()
        && !session.running()) {
      return "It has ended; the cloud's own record still lags.";
    }
    if (session.running() && session.record().map(SessionRecord::end).isPresent()) {
      return "Its clean end failed, so it runs until it times out. terminateSession stops it now.";
    }
    boolean unconfirmed =
        session.running()
            && session.remote().isEmpty()
            && lookup.held().apply(session.id()).isEmpty();
    return unconfirmed ? "Another server left it open, and it may have ended since." : "";
  }
}
