package dev.devicedrive.server.loop;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.image.ImageRegion;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.session.Sessions;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.StoredVariables;
import dev.devicedrive.session.record.Verdict;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.replay.SharedSteps;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The four calls with which an agent drives a device. A server has one of these. */
public final class AgentLoop {
  private static final String LEFT_OPEN =
      "No server holds the sessions in leftOpen, which may still run and cost money. Pass a sessionId to act to go on, or to control to end it; ask before ending a keepAlive one.";

  private final Sessions sessions;
  private final SharedSteps shared;
  private final Map<Session, Variables> variables =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<Session, LastShownScreen> lastShown =
      Collections.synchronizedMap(new WeakHashMap<>());

  public AgentLoop(Sessions sessions, SharedSteps shared) {
    this.shared = shared;
    this.sessions = sessions;
  }

  public ScreenReply start(SessionPlan plan, Progress progress) {
    List<ObjectNode> leftOpen = sessions.leftOpen();
    Sessions.Started started;
    try {
      started = sessions.start(plan, progress);
    } catch (Failure failure) {
      throw leftOpen.isEmpty()
          ? failure
          : failure.with("leftOpen", leftOpen).with("hint", LEFT_OPEN);
    }
    return started
        .session()
        .exclusively(
            locked -> {
              try {
                ScreenReply first = firstScreen(locked, started, leftOpen);
                Cancelled.check();
                deliver(locked);
                return first;
              } catch (RuntimeException | Error e) {
                sessions.abandon(started.session(), e);
                throw e;
              }
            });
  }

  public ScreenReply screen(Optional<String> sessionId, IterationRequest.Look look) {
    if (look.xmlOnly() && look.pngOnly()) {
      throw Failure.badInput(
          "xmlOnly and pngOnly together leave nothing to show.", "Give one of them, or neither.");
    }
    Optional<ImageRegion> region = Optional.ofNullable(look.region()).map(ImageRegion::parse);
    if (look.xmlOnly() && region.isPresent()) {
      throw Failure.badInput(
          "region is a part of the image, and xmlOnly leaves the image out.",
          "Give only one of them.");
    }
    return replyTo(sessions.get(sessionId), locked -> screen(locked, look, region));
  }

  public ScreenReply act(
      Optional<String> sessionId, List<StepTemplate> steps, boolean screenshot, Progress progress) {
    return replyTo(
        sessions.get(sessionId),
        locked ->
            new StepBatch(locked, shownOf(locked), variablesOf(locked.session()), shared)
                .run(steps, screenshot, progress));
  }

  public ObjectNode control(Optional<String> sessionId, Verdict verdict) {
    Optional<SessionFolder> over = sessionId.filter(id -> verdict.ends()).flatMap(sessions::ended);
    if (over.isPresent()) {
      return stateOf(over.get(), over.get().record());
    }
    Session session = sessions.get(sessionId);
    return session.exclusively(
        locked -> {
          if (verdict.ends()) {
            ObjectNode ending = locked.end(verdict);
            locked.logs().problems().tell(ending);
            return stateOf(session.folder(), session.record()).setAll(ending);
          }
          locked.block(verdict);
          return stateOf(session.folder(), session.record())
              .put(
                  "hint",
                  "The session stays open and costs device time. Go on with act, or end it with control.");
        });
  }

  private ScreenReply screen(
      LockedSession locked, IterationRequest.Look look, Optional<ImageRegion> region) {
    Optional<Failure> failure =
        locked.observe(look).or(() -> locked.reader().readFailure().filter(why -> !look.pngOnly()));
    ScreenReplyBuilder reply =
        new ScreenReplyBuilder(
                locked, shownOf(locked), failure.map(Failure::toJson).orElseGet(Json::object))
            .hash();
    if (region.isPresent()) {
      reply.imageOf(region.get());
    } else if (!look.xmlOnly()) {
      reply.image();
    }
    if (!look.pngOnly()) {
      reply.fullList(look.find(), look.offset(), look.bounds());
    }
    shownOf(locked)
        .repetition()
        .after(look, reply.view().map(View::hash).orElse(""))
        .ifPresent(reply::hint);
    return reply.sizes().done(failure.isPresent());
  }

  private ScreenReply firstScreen(
      LockedSession locked, Sessions.Started started, List<ObjectNode> leftOpen) {
    SessionRecord record = locked.session().record();
    ObjectNode json = Json.object().put("sessionId", record.sessionId());
    json.put("kobitonSessionId", record.kobitonSessionId())
        .put("sessionDir", locked.session().folder().path().toString());
    json.put("liveViewUrl", record.liveViewUrl()).removeNulls();
    if (!record.udid().isEmpty()
        && !record.udid().equals(record.start().path("udid").asString(""))) {
      json.put("udid", record.udid());
    }
    ScreenReplyBuilder reply =
        new ScreenReplyBuilder(locked, shownOf(locked), json)
            .hash()
            .image()
            .fullList(null, 0, false);
    json.set("size", reply.size());
    started.hints().forEach(reply::hint);
    if (!leftOpen.isEmpty()) {
      json.set("leftOpen", Json.tree(leftOpen));
      reply.hint(LEFT_OPEN);
    }
    started
        .urlFailure()
        .ifPresent(
            failure ->
                reply.hint("The session is open, but its url is not: " + failure.getMessage()));
    locked.crashes().newCrash().ifPresent(crash -> reply.hint(crash.getMessage()));
    locked.capture().source();
    return reply.done(false);
  }

  private static ObjectNode stateOf(SessionFolder folder, SessionRecord record) {
    ObjectNode json =
        Json.object().put("sessionId", record.sessionId()).put("state", record.stateWord());
    if (Files.exists(folder.report())) {
      json.put("report", folder.report().toString());
    }
    return record.simulated() ? json.put("simulated", true) : json;
  }

  /** A cancelled call's reply is dropped, so the next reply must not build on it. */
  private ScreenReply replyTo(Session session, Function<LockedSession, ScreenReply> call) {
    return session.exclusively(
        locked -> {
          try {
            ScreenReply reply = call.apply(locked);
            Cancelled.check();
            deliver(locked);
            return reply;
          } catch (Cancelled e) {
            shownOf(locked).forget();
            locked.storePending();
            throw e;
          } catch (Failure failure) {
            throw session.record().simulated() ? failure.with("simulated", true) : failure;
          }
        });
  }

  private void deliver(LockedSession locked) {
    ScreenReader reader = locked.reader();
    shownOf(locked)
        .deliver(reader.readFailure().isEmpty() ? Optional.of(reader.view()) : Optional.empty());
  }

  private Variables variablesOf(Session session) {
    return variables.computeIfAbsent(
        session, first -> StoredVariables.after(first.record(), Iteration.allIn(first.folder())));
  }

  private LastShownScreen shownOf(LockedSession locked) {
    return lastShown.computeIfAbsent(
        locked.session(), session -> new LastShownScreen(session.folder().redactor()));
  }
}
