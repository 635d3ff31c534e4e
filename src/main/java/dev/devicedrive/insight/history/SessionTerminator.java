package dev.devicedrive.insight.history;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.sessions.CloudSessions.Termination;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionHandles;
import dev.devicedrive.session.Sessions;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stops the call that is using a session, ends the session through Kobiton's terminate route, and
 * closes our side of it. Where there is no such route, DELETE takes its place.
 */
public record SessionTerminator(
    SessionLookup lookup, Supplier<Sessions> sessions, Supplier<Fleet> fleet) {
  private static final String USE_CONTROL = "End the session with control.";
  private static final String OVER = "It had already ended.";

  public ObjectNode of(String id) {
    MergedSession session = lookup.stored(id).orElseGet(() -> startedElsewhere(id));
    Optional<Session> held = lookup.held().apply(id);
    boolean unconfirmed = session.record().filter(SessionRecord::isUnconfirmed).isPresent();
    if (session.number().isEmpty() && (unconfirmed || held.filter(Session::isBusy).isPresent())) {
      return delete(id, held);
    }
    if (!lookup.clouds().isCloud(session.provider())) {
      throw Failure.unsupported(
          "A session on %s has no forced end.".formatted(session.provider()), USE_CONTROL);
    }
    try {
      return lookup
          .cloudOf(session)
          .map(
              cloud ->
                  held.map(open -> open.halting(() -> terminate(cloud, session)))
                      .orElseGet(() -> terminate(cloud, session)))
          .orElseGet(() -> notTerminable(session));
    } catch (Failure failure) {
      throw Simulated.mark(failure, session.simulated());
    }
  }

  /**
   * For what control cannot do: end a session that a call is using. Also repeats a failed DELETE.
   */
  private ObjectNode delete(String id, Optional<Session> held) {
    Optional<String> warning = held.flatMap(sessions.get()::stopAndDelete);
    if (held.isEmpty()) {
      sessions.get().ended(id);
    }
    return MergedSession.withoutBlanks(
        lookup
            .stored(id)
            .orElseThrow()
            .heading()
            .put("cooldownSeconds", 0)
            .put("warning", warning.orElse("")));
  }

  private MergedSession startedElsewhere(String id) {
    lookup.clouds().first(USE_CONTROL);
    return lookup.inCloud(id);
  }

  private ObjectNode terminate(KobitonProvider provider, MergedSession session) {
    long number = session.number().orElseThrow();
    Optional<String> notUndone =
        session.stored().flatMap(stored -> sessions.get().prepareTermination(session.id()));
    Termination end =
        provider
            .sessions()
            .terminate(number, session.record().map(SessionHandles::device).orElse(null));
    SourceErrors errors = new SourceErrors();
    if (session.stored().isPresent()) {
      try {
        sessions.get().noteTerminated(session.id(), !end.alreadyEnded());
      } catch (Failure unrecorded) {
        errors.add("store", unrecorded);
      }
    }
    fleet.get().changed();
    Cloud cloud = provider.cloud();
    ObjectNode json = session.heading().put("state", end.state());
    json.put("cooldownSeconds", end.cooldownSeconds());
    json.put("explorerUrl", cloud.account().explorerUrl(number));
    json.put("hint", ((end.alreadyEnded() ? OVER : "") + stillHeld(cloud, session)).strip());
    cloud
        .ledger()
        .takeWarning()
        .or(() -> notUndone)
        .ifPresent(warning -> json.put("warning", warning));
    return errors.addTo(MergedSession.withoutBlanks(json));
  }

  private static String stillHeld(Cloud cloud, MergedSession session) {
    return cloud
        .ledger()
        .history()
        .reservationOf(session.udid(), cloud.time().now())
        .map(
            held ->
                " Reservation %d still holds the device; terminateReservation releases it."
                    .formatted(held.reservationId()))
        .orElse("");
  }

  /**
   * Answers for a session that cannot be terminated from here: its number is unknown, or belongs to
   * another account than the present one.
   */
  private ObjectNode notTerminable(MergedSession session) {
    if (!session.running()) {
      return session.heading().put("cooldownSeconds", 0).put("hint", OVER);
    }
    if (session.number().isPresent()) {
      // Resuming it fails with the exact reason: another account, another server, or a sandbox
      // that has stopped.
      sessions.get().get(Optional.of(session.id()));
    }
    throw Failure.unsupported(
        "Kobiton's number for this session is not known to this account.", USE_CONTROL);
  }
}
