package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.session.execute.StepHandler;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.GoToStep;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Learns each app's graph from the steps of all sessions, and carries out {@code goTo}. */
public final class Navigator implements SessionListener, StepHandler<GoToStep> {
  private final GraphStore graphs;
  private final TypedTexts typed;
  private final Time time;
  private final Runnable changed;
  private final Map<String, SessionTracker> trackers = new ConcurrentHashMap<>();

  /** The tracked sessions, each with the store failures already reported to it. */
  private final Map<Session, Set<String>> reportedFailures = new ConcurrentHashMap<>();

  private volatile @Nullable String latestSession;

  /** {@code changed} runs after each change that the resource would show. */
  public Navigator(Workspace workspace, Redactor redactor, Time time, Runnable changed) {
    this.graphs = new GraphStore(workspace, changed);
    this.typed = new TypedTexts(redactor);
    this.time = time;
    this.changed = changed;
  }

  @Override
  public void saw(Session session, View view) {
    follow(session, tracker -> tracker.saw(view.screen()));
  }

  @Override
  public void stepped(Session session, StepResult result) {

    follow(session, tracker -> tracker.stepped(result));
  }

  @Override
  public void concluded(SessionFolder folder) {
    reportedFailures.keySet().forEach(this::releaseIfEnded);
  }

  @Override
  public void perform(GoToStep step, StepExecution execution) {
    new RouteRunner(
            graphs,
            tracker(execution.context().handle(), execution.context().redactor()),
            execution,
            step.screen())
        .travel();
  }

  /**
   * The graph of the app with this id or origin, or else of the app last driven. A file that cannot
   * be read gives {@code error}, and one that was damaged gives {@code warning}.
   */
  public JsonNode graph(Optional<String> appId) {
    Predicate<AppKey> wanted = app -> appId.map(app.id()::equals).orElse(true);
    Optional<SessionTracker.Position> position =
        Stream.concat(Stream.ofNullable(latestSession), trackers.keySet().stream())
            .flatMap(id -> Stream.ofNullable(trackers.get(id)))
            .flatMap(tracker -> tracker.position().stream())
            .filter(at -> wanted.test(at.app()))
            .findFirst();
    Optional<AppKey> app =
        position
            .map(SessionTracker.Position::app)
            .or(() -> graphs.apps().stream().filter(wanted).findFirst());
    if (app.isEmpty()) {
      return nothing(appId);
    }
    int current = position.map(SessionTracker.Position::node).orElse(SessionTracker.NOWHERE);
    try {
      ObjectNode json = graphs.read(app.get(), graph -> GraphJson.of(app.get(), graph, current));
      graphs.warning(app.get()).ifPresent(warning -> json.put("warning", warning));
      return json;
    } catch (Failure failure) {
      return Json.object().put("error", failure.getMessage() + " " + failure.next());
    }
  }

  private JsonNode nothing(Optional<String> appId) {
    ObjectNode json = GraphJson.empty(appId.orElse(null));
    List<String> known = graphs.apps().stream().map(AppKey::id).distinct().toList();
    if (!known.isEmpty()) {
      json.set("knownApps", Json.tree(known));
    }
    graphs.unreadable().stream()
        .findFirst()
        .ifPresent(file -> json.put("warning", file + " is damaged or cannot be read."));
    return json;
  }

  /**
   * Updates the session's tracker. Each distinct store failure is thrown once, for the session's
   * log.
   */
  private void follow(Session session, Consumer<SessionTracker> learn) {
    Set<String> faults =
        reportedFailures.computeIfAbsent(session, unused -> ConcurrentHashMap.newKeySet());
    SessionTracker tracker = tracker(session.handle(), session.folder().redactor());
    latestSession = session.handle().sessionId();
    Optional<Failure> fault;
    try {
      learn.accept(tracker);
      fault = tracker.position().flatMap(at -> graphs.warning(at.app())).map(Navigator::damage);
    } catch (Failure failure) {
      tracker.forgetPosition();
      fault = Optional.of(failure);
    } finally {
      releaseIfEnded(session);
    }
    if (fault.isPresent() && faults.add(fault.get().getMessage())) {
      throw fault.get();
    }
  }

  private static Failure damage(String warning) {
    return new Failure(ErrorCode.STORE_FAILED, warning, "Lost routes are learned again.");
  }

  private SessionTracker tracker(SessionHandle handle, Redactor redactor) {
    return trackers.computeIfAbsent(
        handle.sessionId(),
        id -> new SessionTracker(graphs, typed.withSecretsOf(redactor), handle, time));
  }

  private void releaseIfEnded(Session session) {
    if (session.record().state() == SessionRecord.State.ENDED
        && reportedFailures.remove(session) != null) {
      trackers.remove(session.handle().sessionId());
      changed.run();
    }
  }
}
