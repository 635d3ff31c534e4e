package dev.devicedrive.insight.logs;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.StoredLogs;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.sessions.CloudArtifacts;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import dev.devicedrive.device.kobiton.sessions.LogText;
import dev.devicedrive.device.webdriver.log.LogItem;
import dev.devicedrive.insight.history.MergedSession;
import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.insight.history.SourceErrors;
import dev.devicedrive.session.log.LogMasking;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.StoredStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds a session's log: in its folder, or, where the hub gave none, in its cloud's artifacts.
 *
 * @param secrets the values that steps may type
 */
public record LogReading(
    SessionLookup lookup,
    EndedSessionSecrets ended,
    Redactor redactor,
    Collection<String> secrets) {

  public ObjectNode of(String id, LogQuery query) {
    MergedSession session = lookup.storedOrInCloud(id);
    ObjectNode reply =
        Json.object().put("sessionId", session.id()).put("kind", Spelling.snake(query.kind()));
    Optional<StoredLogs> stored = session.stored().map(found -> new StoredLogs(found.folder()));
    List<String> kept =
        Stream.of(LogKind.values())
            .filter(kind -> stored.filter(logs -> logs.has(kind)).isPresent())
            .map(Spelling::snake)
            .toList();
    Optional<KobitonProvider> cloud = lookup.cloudOf(session);
    if (stored.isPresent() && stored.get().has(query.kind())) {
      query.answer(stored.get().read(query.kind()), reply);
      if (stored.get().mayBeCut(query.kind())) {
        reply.put("hint", "Only the newest 1 to 2 MB of this log are kept.");
      } else if (query.kind() == LogKind.APP
          && reply.path("lines").isEmpty()
          && kept.contains("device")) {
        reply.put("hint", "The kind device has the phone's whole log.");
      }
    } else if (kept.isEmpty() && cloud.isPresent() && query.kind() != LogKind.NETWORK) {
      answerFromCloud(cloud.get().sessions(), session, query, reply);
    } else {
      throw Failure.unsupported(
          "This session has no %s log.".formatted(Spelling.snake(query.kind())),
          kept.isEmpty()
              ? "Its server gives none. Judge from the screen, or use getSessionArtifacts."
              : "Ask for one of these kinds: " + String.join(", ", kept) + ".");
    }
    return Simulated.mark(reply, session.simulated());
  }

  private void answerFromCloud(
      CloudSessions cloud, MergedSession session, LogQuery query, ObjectNode reply) {
    CloudArtifacts artifacts = cloud.artifacts(session.number().orElseThrow());
    LogText log =
        cloud
            .log(artifacts)
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "Kobiton has no log of this session now. Its hub gives none while a session runs.",
                        session.record().filter(record -> record.end() != null).isEmpty()
                                && artifacts.session().running()
                            ? "End the session with control, then call getLogs with its sessionId."
                            : "A log appears some time after the end. Call getLogs again in a minute."));
    String appId = appId(session);
    List<LogItem> items = CloudLogs.items(log, appId);
    if (items.isEmpty()) {
      throw Failure.unsupported(
          "Kobiton's archive holds no device log in a known format.",
          "Download it from getSessionArtifacts' logUrl.");
    }
    LogMasking masking = new LogMasking(redactorOf(session));
    List<StoredLogs.Entry> entries =
        items.stream()
            .filter(item -> item.kinds().contains(query.kind()))
            .map(item -> new StoredLogs.Entry(0, item.level(), masking.entry(item.text())))
            .toList();
    new LogQuery(query.kind(), query.level(), query.find(), 0, query.limit(), query.offset())
        .answer(entries, reply);
    List<String> hints = new ArrayList<>();
    if (appId.isEmpty() && query.kind() != LogKind.DEVICE) {
      hints.add("The session's app is not known, so only the kind device has lines.");
    }
    if (query.since() > 0) {
      hints.add("Kobiton's log has no iterations, so since was not applied.");
    }
    if (log.cut()) {
      hints.add("Only the last MB of each file was read.");
    }
    if (!hints.isEmpty()) {
      reply.put("hint", String.join(" ", hints));
    }
  }

  private static String appId(MergedSession session) {
    LenientJson asked = new LenientJson(session.capabilities(new SourceErrors()));
    return session
        .stored()
        .flatMap(found -> found.folder().appUnderTest())
        .flatMap(app -> Json.text(app.path("id")))
        .or(() -> asked.text("appPackage", "appium:appPackage", "bundleId", "appium:bundleId"))
        .orElse("");
  }

  /** A redactor that knows all that the session typed in secret, as far as that is known here. */
  private Redactor redactorOf(MergedSession session) {
    Optional<SessionFolder> folder = session.stored().map(SessionStore.Stored::folder);
    Optional<Redactor> own = folder.flatMap(ended::of);
    if (own.isPresent()) {
      return own.get();
    }
    if (folder.filter(this::typedUnknownSecret).isPresent()) {
      throw Failure.unsupported(
          "The session typed a secret that this server does not know, so it could not be masked in Kobiton's log.",
          "Give the user the logUrl from getSessionArtifacts.");
    }
    Redactor all = redactor.forSession();
    secrets.forEach(all::add);
    return all;
  }

  private boolean typedUnknownSecret(SessionFolder folder) {
    return Iteration.allIn(folder).stream()
        .flatMap(iteration -> iteration.storedStep().stream())
        .map(StoredStep::json)
        .anyMatch(
            step ->
                step.path("text").asString("").equals(Redactor.MASK)
                    || (step.has("secret") && secrets.isEmpty()));
  }
}
