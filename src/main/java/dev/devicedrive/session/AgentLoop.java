package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.session.execute.Step;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The four calls with which an agent drives a device. */
public final class AgentLoop {
  private final Sessions sessions;

  /** What {@code screen} is asked to show. */
  public record Look(
      boolean xmlOnly, boolean pngOnly, @Nullable String find, int offset, boolean bounds) {
    public Look {
      if (xmlOnly && pngOnly) {
        throw Failure.badInput(
            "xmlOnly and pngOnly together leave nothing to show.", "Give one of them, or neither.");
      }
    }
  }

  public AgentLoop(Sessions sessions) {
    this.sessions = sessions;
  }

  public ScreenReply start(SessionPlan plan, Progress progress) {
    Sessions.Started started = sessions.start(plan, progress);
    Session session = started.session();
    synchronized (session) {
      try {
        ScreenReply first = firstScreen(session, started.urlFailure());
        Cancelled.check();
        return first;
      } catch (RuntimeException | Error e) {
        sessions.abandon(session, e);
        throw e;
      }
    }
  }

  public ScreenReply screen(Optional<String> sessionId, Look look) {
    Session session = sessions.get(sessionId);
    return shown(
        session,
        () -> {
          session.observe(Json.tree(look).asObject());
          Optional<Failure> unreadable =
              session.reader().readFailure().filter(why -> !look.pngOnly());
          ScreenReplyBuilder reply =
              new ScreenReplyBuilder(
                      session, unreadable.map(Failure::toJson).orElseGet(Json::object))
                  .hash();
          if (!look.xmlOnly()) {
            reply.image();
          }
          if (!look.pngOnly()) {
            reply.fullList(look.find(), look.offset(), look.bounds());
          }
          session
              .lastShown()
              .repetition()
              .after(look.toString(), reply.json().path("hash").asString(""))
              .ifPresent(reply::hint);
          return reply.sizes().done(unreadable.isPresent());
        });
  }

  public ScreenReply act(
      Optional<String> sessionId, List<Step> steps, boolean screenshot, Progress progress) {
    Session session = sessions.get(sessionId);
    return shown(session, () -> new StepBatch(session).run(steps, screenshot, progress));
  }

  /** The device is freed even where the verdict cannot be stored; the failure then says so. */
  public ObjectNode control(Optional<String> sessionId, Verdict verdict) {
    Optional<SessionFolder> over = sessionId.filter(id -> verdict.ends()).flatMap(sessions::ended);
    if (over.isPresent()) {
      return standing(over.get(), over.get().record());
    }
    Session session = sessions.get(sessionId);
    synchronized (session) {
      if (!verdict.ends()) {
        session.control(verdict);
        session.block(verdict.reason());
        return standing(session.folder(), session.record())
            .put(
                "hint",
                "The session stays open and costs device time. Go on with act, or end it with control.");
      }
      return end(session, verdict);
    }
  }

  private static ObjectNode end(Session session, Verdict verdict) {
    Outcome outcome = verdict.status() == Verdict.Status.DONE ? Outcome.DONE : Outcome.BLOCKED;
    Optional<Failure> unrecorded = Optional.empty();
    SessionLifecycle.Ending ending;
    try {
      session.control(verdict);
    } catch (Failure failure) {
      unrecorded = Optional.of(failure);
    } finally {
      ending = session.end(outcome, verdict.reason(), verdict.keepReservation());
    }
    Optional<Failure> failure = unrecorded.or(ending::unrecorded);
    if (failure.isPresent()) {
      throw failure
          .get()
          .at("The device session was ended, but that was not recorded")
          .with("state", "ended");
    }
    return standing(session.folder(), session.record()).setAll(ending.fields());
  }

  private static ScreenReply firstScreen(Session session, Optional<Failure> urlFailure) {
    SessionRecord record = session.record();
    ObjectNode json = Json.object().put("sessionId", record.sessionId());
    json.put("kobitonSessionId", record.kobitonSessionId())
        .put("sessionDir", session.folder().path().toString());
    json.put("liveViewUrl", record.liveViewUrl()).removeNulls();
    ScreenReplyBuilder reply =
        new ScreenReplyBuilder(session, json).hash().image().fullList(null, 0, false);
    json.set("size", StepNotes.size(session.reader().space()));
    urlFailure.ifPresent(
        failure -> reply.hint("The session is open, but its url is not: " + failure.getMessage()));
    session.capture().source();
    return reply.done(false);
  }

  private static ObjectNode standing(SessionFolder folder, SessionRecord record) {
    ObjectNode json =
        Json.object().put("sessionId", record.sessionId()).put("state", record.state().word());
    if (Files.exists(folder.report())) {
      json.put("report", folder.report().toString());
    }
    return record.simulated() ? json.put("simulated", true) : json;
  }

  /** A cancelled call's reply is dropped, so the next one cannot build on it. */
  private static ScreenReply shown(Session session, Supplier<ScreenReply> call) {
    synchronized (session) {
      try {
        ScreenReply observation = call.get();
        Cancelled.check();
        return observation;
      } catch (Cancelled e) {
        session.lastShown().forget();
        session.collectEvidence();
        throw e;
      } catch (Failure failure) {
        throw session.record().simulated() ? failure.with("simulated", true) : failure;
      }
    }
  }
}
