package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore.Stored;
import dev.devicedrive.device.kobiton.api.Loose;
import dev.devicedrive.device.kobiton.ledger.History;
import dev.devicedrive.device.kobiton.ledger.History.FailedStart;
import dev.devicedrive.device.provider.Providers;
import dev.devicedrive.insight.history.Belongings;
import dev.devicedrive.insight.history.Gaps;
import dev.devicedrive.insight.history.Known;
import dev.devicedrive.insight.history.Lookup;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Gathers the records of a session or a failed start, and answers with the ladder's verdict. */
public record Triage(Lookup lookup) {

  /** {@code id} is either id of a session, or the {@code startId} of a failure. */
  public ObjectNode of(String id) {
    return lookup.clouds().all().stream()
        .flatMap(
            cloud ->
                cloud
                    .historyWithStart(id)
                    .map(ledger -> ofStart(cloud.name(), ledger, id))
                    .stream())
        .findFirst()
        .orElseGet(() -> ofSession(id));
  }

  private static ObjectNode ofStart(String provider, History ledger, String id) {
    FailedStart start = ledger.failedStart(id).orElseThrow();
    Finding finding = new StartLadder(start, new Seams(provider, ledger, start.at())).finding();
    ObjectNode json = Json.object().put("startId", id).put("udid", start.udid());
    json.setAll(finding.toJson());
    boolean simulated = provider.equals(Providers.SANDBOX) || start.udid().startsWith("sandbox-");
    return simulated ? json.put("simulated", true) : json;
  }

  private ObjectNode ofSession(String id) {
    Gaps gaps = new Gaps();
    Belongings belongings = Belongings.of(lookup, id, gaps);
    List<Finding> findings = ladder(belongings, gaps).findings();
    ObjectNode json = belongings.session().heading().setAll(findings.get(0).toJson());
    findings.stream().skip(1).forEach(other -> json.withArray("also").add(other.toJson()));
    if (findings.get(0).cause() == Cause.INCONCLUSIVE) {
      json.set("artifacts", belongings.toJson(gaps));
    }
    return gaps.addTo(json);
  }

  private SessionLadder ladder(Belongings belongings, Gaps gaps) {
    Known session = belongings.session();
    Optional<SessionFolder> folder = session.stored().map(Stored::folder);
    CloudTrace trace =
        belongings
            .links()
            .flatMap(
                links ->
                    lookup
                        .cloudOf(session)
                        .map(cloud -> CloudTrace.of(cloud.sessions(), links, gaps)))
            .orElse(CloudTrace.NONE);
    return new SessionLadder(
        session,
        folder.map(files -> StoredSteps.of(files, gaps)).orElse(List.of()),
        trace,
        new Loose(session.capabilities(gaps)),
        new Seams(
            session.provider(),
            lookup.ledgerOf(session),
            session.startedAt().orElse(Instant.EPOCH)));
  }
}
