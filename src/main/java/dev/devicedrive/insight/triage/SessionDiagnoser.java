package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.insight.history.MergedSession;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds why a session that did start went wrong. A reservation conflict is never the cause, since
 * the session got its device.
 *
 * @param steps the stored steps, of a session that was driven from here
 * @param problems what its logs showed of the app, the most serious first
 * @param asked the capabilities that were sent
 */
record SessionDiagnoser(
    MergedSession session,
    List<Attempt> steps,
    List<StoredSteps.LoggedProblem> problems,
    CloudTrace trace,
    LenientJson asked,
    PendingCloudWork pending) {
  private static final Set<String> BAD_STATES = Set.of("FAILED", "ERROR", "TIMEOUT");
  private static final Set<String> BAD_OUTCOMES = Set.of("blocked", "failed", "max_iters", "gone");

  /** Every cause that has evidence, most specific first; else one inconclusive diagnosis. */
  List<Diagnosis> findings() {
    List<Diagnosis> found =
        Stream.of(
                appCrashed(),
                parserRace(),
                cooldownCollision(),
                logEndpoint(),
                capabilities(),
                appError(),
                scriptError())
            .flatMap(Optional::stream)
            .toList();
    return found.isEmpty() ? List.of(inconclusive()) : found;
  }

  /** A crash counts even if the session went on, since it is the app's bug either way. */
  private Optional<Diagnosis> appCrashed() {
    Stream<Attempt> attempts =
        session.stored().isPresent() ? steps.stream() : trace.attempts().stream();
    return Diagnosis.on(
        Stream.concat(
                attempts.filter(Attempt::isCrash).limit(1).map(Attempt::evidence), logged(true))
            .toList(),
        FailureCause.APP_CRASHED,
        "Report the app's bug, with the steps that led to it.");
  }

  private Optional<Diagnosis> appError() {
    return Diagnosis.on(
        logged(false).toList(),
        FailureCause.APP_ERROR,
        "The app logged errors. Read them with getLogs, and report those that explain the failure as its bug.");
  }

  private Stream<Evidence> logged(boolean stopsApp) {
    return problems.stream()
        .filter(problem -> problem.kind().stopsApp() == stopsApp)
        .map(StoredSteps.LoggedProblem::evidence);
  }

  private Optional<Diagnosis> parserRace() {
    return ifNoCommandWorked(
        asked.text("app", "appium:app", "kobiton:app").flatMap(pending::unparsed),
        FailureCause.PARSER_RACE,
        PendingCloudWork.AWAIT_PARSING);
  }

  private Optional<Diagnosis> cooldownCollision() {
    Long deviceId = session.remote().map(CloudSession::deviceId).orElse(null);
    return ifNoCommandWorked(
        pending.cooling(session.udid(), deviceId),
        FailureCause.COOLDOWN_COLLISION,
        PendingCloudWork.AWAIT_COOLDOWN);
  }

  /**
   * Pending parsing or a cooldown explains only a session that failed before any command worked.
   */
  private Optional<Diagnosis> ifNoCommandWorked(
      Optional<Evidence> pendingWork, FailureCause cause, String fix) {
    boolean noCommandWorked =
        BAD_STATES.contains(session.state())
            && (trace.commands().isPresent() || !trace.logged().isEmpty())
            && Stream.concat(steps.stream(), trace.attempts().stream())
                .allMatch(attempt -> attempt.failed() || attempt.path().endsWith("/session"));
    Evidence state =
        new Evidence("the cloud's record", session.state() + " before any command worked.");
    return pendingWork
        .filter(evidence -> noCommandWorked)
        .map(evidence -> new Diagnosis(cause, List.of(evidence, state), fix));
  }

  /** The cloud's record of a session from here also has the server's own request for the log. */
  private Optional<Diagnosis> logEndpoint() {
    Optional<Attempt> step = last(steps.stream().filter(Attempt::isRefusedLogRequest));
    Optional<Attempt> command =
        last(trace.attempts().stream().filter(Attempt::isRefusedLogRequest))
            .filter(refused -> session.stored().isEmpty() || step.isPresent());
    return Diagnosis.on(
        Stream.concat(step.map(Attempt::evidence).stream(), withLogLine(command)).toList(),
        FailureCause.LOG_ENDPOINT_MISMATCH,
        "This hub serves no live log, and clients may hide the refusal. Drop the getLogs call, and"
            + " take the log from getSessionArtifacts once the session has ended.");
  }

  /** A session that ran well on another device than it asked for has nothing to explain. */
  private Optional<Diagnosis> capabilities() {
    if (!endedBadly() && unresolved().isEmpty()) {
      return Optional.empty();
    }
    LenientJson got =
        new LenientJson(
            session
                .record()
                .map(SessionRecord::granted)
                .or(() -> session.remote().map(CloudSession::actual))
                .orElseGet(Json::object));
    return Diagnosis.on(
        Stream.of("platformName", "platformVersion", "udid", "automationName")
            .flatMap(name -> difference(name, got).stream())
            .toList(),
        FailureCause.CAPABILITY_MISMATCH,
        StartDiagnoser.RECONCILE);
  }

  private Optional<Evidence> difference(String name, LenientJson got) {
    String wanted = asked.text(name, "appium:" + name).orElse("");
    String source =
        session.stored().isPresent() ? "caps.json and session.json" : "the cloud's record";
    return got.text(name, "appium:" + name)
        .filter(actual -> !wanted.isEmpty() && !wanted.contains("*") && !agree(wanted, actual))
        .map(
            actual ->
                new Evidence(
                    source,
                    "%s was asked as %s, and the session ran with %s."
                        .formatted(name, Json.quote(wanted), Json.quote(actual))));
  }

  /** 17 agrees with 17.5, either way round. */
  private static boolean agree(String one, String other) {
    String first = one.toLowerCase(Locale.ROOT) + ".";
    String second = other.toLowerCase(Locale.ROOT) + ".";
    return first.startsWith(second) || second.startsWith(first);
  }

  private Optional<Diagnosis> scriptError() {
    Optional<Attempt> fault = last(unresolved().stream().filter(Attempt::isScriptsFault));
    return Diagnosis.on(
        session.stored().isPresent()
            ? fault.map(Attempt::evidence).stream().toList()
            : withLogLine(fault).toList(),
        FailureCause.SCRIPT_ERROR,
        "Look at the screen at that step: correct its target or wait, or, if the app shows the"
            + " wrong thing, report the app's bug.");
  }

  /**
   * The failures that the session did not get past. Scripts often try things that are expected to
   * fail, so only failures after the last successful action count. If a script marked itself
   * failed, all count, since it may have cleaned up after the failure.
   */
  private List<Attempt> unresolved() {
    if (session.state().equals("PASSED")) {
      return List.of();
    }
    List<Attempt> all = session.stored().isPresent() ? steps : trace.attempts();
    boolean judgedFailed =
        session.state().equals("FAILED")
            && session.stored().isEmpty()
            && trace.commands().isPresent();
    int from = all.size();
    while (from > 0 && (judgedFailed || all.get(from - 1).failed() || !all.get(from - 1).acts())) {
      from--;
    }
    return all.subList(from, all.size()).stream().filter(Attempt::failed).toList();
  }

  private boolean endedBadly() {
    return BAD_STATES.contains(session.state())
        || session.outcome().filter(BAD_OUTCOMES::contains).isPresent();
  }

  private Diagnosis inconclusive() {
    Optional<Evidence> end =
        Optional.of(session.state() + session.outcome().map(how -> " (" + how + ")").orElse(""))
            .filter(state -> endedBadly() || session.state().equals("TERMINATED"))
            .map(state -> new Evidence("the session's record", "Its state is " + state + "."));
    List<Evidence> seen =
        Stream.concat(end.stream(), last(unresolved().stream()).map(Attempt::evidence).stream())
            .toList();
    return new Diagnosis(
        FailureCause.INCONCLUSIVE,
        seen,
        (seen.isEmpty() ? "What could be read shows no failure." : "No known cause fits.")
            + " Look through the artifacts; do not guess.");
  }

  private Stream<Evidence> withLogLine(Optional<Attempt> command) {
    return Stream.concat(
        command.map(Attempt::evidence).stream(), command.flatMap(trace::inLog).stream());
  }

  private static Optional<Attempt> last(Stream<Attempt> attempts) {
    return attempts.reduce((earlier, later) -> later);
  }
}
