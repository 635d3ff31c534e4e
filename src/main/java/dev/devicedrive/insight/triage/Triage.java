package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore.Stored;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.FailedStart;
import dev.devicedrive.insight.history.MergedSession;
import dev.devicedrive.insight.history.SessionArtifacts;
import dev.devicedrive.insight.history.SessionLookup;
import dev.devicedrive.insight.history.SourceErrors;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gathers the records of a session or a failed start, and answers with the most specific cause that
 * they support.
 */
public record Triage(SessionLookup lookup) {

  /** {@code id} is either id of a session, or the {@code startId} of a failure. */
  public ObjectNode of(String id) {
    return lookup.clouds().all().stream()
        .flatMap(
            cloud -> cloud.historyWithStart(id).map(ledger -> ofStart(cloud, ledger, id)).stream())
        .findFirst()
        .orElseGet(() -> ofSession(id));
  }

  private ObjectNode ofStart(KobitonProvider cloud, LedgerHistory ledger, String id) {
    FailedStart start = ledger.failedStart(id).orElseThrow();
    Diagnosis finding =
        new StartDiagnoser(start, new PendingCloudWork(cloud.name(), ledger, start.at())).finding();
    ObjectNode json = Json.object().put("startId", id).put("udid", start.udid());
    json.setAll(finding.toJson());
    return Simulated.mark(json, lookup.clouds().isSimulated(cloud, start.udid()));
  }

  private ObjectNode ofSession(String id) {
    SourceErrors errors = new SourceErrors();
    SessionArtifacts artifacts = SessionArtifacts.of(lookup, id, errors);
    List<Diagnosis> findings = diagnoser(artifacts, errors).findings();
    ObjectNode json = artifacts.session().heading();
    artifacts
        .session()
        .stored()
        .filter(stored -> artifacts.session().outcome().filter("done"::equals).isEmpty())
        .flatMap(
            stored -> errors.reading("store", () -> StoredSteps.failedTestStep(stored.folder())))
        .ifPresent(step -> json.put("step", step));
    json.setAll(findings.get(0).toJson());
    findings.stream().skip(1).forEach(other -> json.withArray("also").add(other.toJson()));
    if (findings.get(0).cause() == FailureCause.INCONCLUSIVE) {
      json.set("artifacts", artifacts.toJson(errors));
    }
    return errors.addTo(json);
  }

  private SessionDiagnoser diagnoser(SessionArtifacts artifacts, SourceErrors errors) {
    MergedSession session = artifacts.session();
    Optional<SessionFolder> folder = session.stored().map(Stored::folder);
    CloudTrace trace =
        artifacts
            .links()
            .flatMap(
                links ->
                    lookup
                        .cloudOf(session)
                        .map(cloud -> CloudTrace.of(cloud.sessions(), links, errors)))
            .orElse(CloudTrace.NONE);
    return new SessionDiagnoser(
        session,
        folder.map(files -> StoredSteps.of(files, errors)).orElse(List.of()),
        errors.reading("store", () -> folder.map(StoredSteps::problems)).orElse(List.of()),
        trace,
        new LenientJson(session.capabilities(errors)),
        new PendingCloudWork(
            session.provider(),
            lookup.ledgerOf(session),
            session.startedAt().orElse(Instant.EPOCH)));
  }
}
