package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target.Query;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.execute.Precondition;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testcase.heal.EquivalentRoles;
import dev.devicedrive.testcase.heal.Healer;
import dev.devicedrive.testcase.heal.Wording;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Resolves one step's target: waits for it, scrolls to it, and finally looks for a changed control
 * that replaces it.
 */
final class ReplayTargetResolver {
  /** How long a target may be late before it is looked for elsewhere. */
  private static final Duration GRACE = Duration.ofMillis(1500);

  /** The field of a failure that names the one control that would fit. */
  static final String SUGGESTION = "suggestion";

  private final TestStep step;
  private final LockedSession session;
  private final ScreenWaiter waiter;
  private final Progress progress;

  /** Kept from before the search, which may scroll that control away. */
  private Optional<String> suggestion = Optional.empty();

  /**
   * The step to perform.
   *
   * @param healer compares elements with the recorded control; empty if none was recorded
   * @param newTarget the words that find the control now, where the old ones do not
   * @param precondition refuses another control that has the target's name, however late it comes
   */
  record Resolved(
      WrittenStep step,
      Optional<Healer> healer,
      Optional<String> newTarget,
      Precondition precondition) {
    Resolved(WrittenStep step) {
      this(step, Optional.empty(), Optional.empty(), Precondition.NONE);
    }
  }

  ReplayTargetResolver(
      TestStep step, LockedSession session, ScreenWaiter waiter, Progress progress) {
    this.step = step;
    this.session = session;
    this.waiter = waiter;
    this.progress = progress;
  }

  /**
   * An optional step whose target has not come, to be left to the session, which skips it if that
   * is proven. Its screen may never show, so that is checked only if the target comes after all.
   * Nothing is scrolled for it.
   */
  Optional<Resolved> ifOptionalAndAbsent() {
    Query query = step.step().query().orElse(null);
    boolean alert = step.step() instanceof AlertStep;
    if (!step.written().isOptional() || (query == null && !alert)) {
      return Optional.empty();
    }
    if (query != null
        && waiter.until(
            GRACE, () -> !allMatches(query).isEmpty() || replacement(query).isPresent())) {
      return Optional.empty();
    }

    Precondition ifItComes =
        execution -> {
          if (query == null ? execution.showsAlert() : !allMatches(query).isEmpty()) {
            step.screen().ifPresent(alert ? waiter::awaitAlert : waiter::awaitScreen);
            if (query != null && !step.step().has(Trait.ONLY_LOOKS)) {
              refuseAnotherControl(query);
            }
          }
        };
    return Optional.of(new Resolved(step.written(), Optional.empty(), Optional.empty(), ifItComes));
  }

  Resolved resolve() {
    Optional<Query> query = step.step().query();
    if (query.isEmpty()) {
      return new Resolved(step.written());
    }
    if (step.step() instanceof ExpectStep expect) {
      return new Resolved(withQuery(asserted(expect, query.get())));
    }
    return step.step().has(Trait.ONLY_LOOKS)
        ? new Resolved(withQuery(inPlatformRole(query.get())))
        : touching(query.get());
  }

  /**
   * The query for an assertion, which is never healed. Only its role may change, to this platform's
   * equivalent.
   */
  private Query asserted(ExpectStep expect, Query query) {
    if (query.role() != null && expect.condition() != ExpectStep.Condition.GONE) {
      waiter.until(
          Collections.min(List.of(expect.timeout(), GRACE)),
          () -> !Finder.all(view(), inPlatformRole(query)).isEmpty());
    }
    return inPlatformRole(query);
  }

  private Resolved touching(Query query) {
    if (!waiter.until(GRACE, () -> found(query).isPresent())) {
      suggestion = suggest(query);
      search(query);
      waiter.until(
          ScreenWaiter.TIMEOUT.minus(GRACE),
          () -> found(query).isPresent() || replacement(query).isPresent());
    }
    Optional<Query> replacement = found(query).isPresent() ? Optional.empty() : replacement(query);
    waiter.until(
        ScreenWaiter.TIMEOUT,
        () ->
            replacement
                .map(this::one)
                .orElseGet(() -> found(query))
                .filter(this::isBlocked)
                .isEmpty());
    Optional<Element> found = found(query);
    if (found.isEmpty() && replacement.isPresent()) {
      return new Resolved(
          withQuery(replacement.get()),
          healer(query, Optional.empty()),
          Optional.ofNullable(replacement.get().text()),
          Precondition.NONE);
    }
    return new Resolved(
        withQuery(inPlatformRole(query)),
        healer(query, found),
        Optional.empty(),
        execution -> refuseAnotherControl(query));
  }

  /** The failure, with the control that would fit if the step's target was not found. */
  Failure withSuggestion(Failure failure) {
    return step.step()
        .query()
        .filter(
            query ->
                failure.code() == ErrorCode.NOT_FOUND
                    && !step.step().has(Trait.ONLY_LOOKS)
                    && found(query).isEmpty())
        .flatMap(query -> suggest(query).or(() -> suggestion))
        .map(control -> failure.with(SUGGESTION, control))
        .orElse(failure);
  }

  private Optional<String> suggest(Query query) {
    return one(inPlatformRole(query))
        .filter(element -> element.role().isControl())
        .or(
            () ->
                healer(query, Optional.empty())
                    .flatMap(healer -> healer.suggestion(view(), session.reader().space(), query)))
        .or(
            () ->
                one(inPlatformRole(query))
                    .filter(
                        element ->
                            !TextMatch.same(
                                element.label(), Objects.requireNonNullElse(query.text(), ""))))
        .map(element -> described(element.role(), ScreenSummary.name(element), element.id()));
  }

  /** Scrolls through the list, since Android and long lists show only what is on the screen. */
  private void search(Query query) {
    Optional<Healer> healer = healer(query, Optional.empty());
    boolean renamedInPlace =
        healer.flatMap(known -> known.was().at()).isPresent() && replacement(query).isPresent();
    // In its recorded role, so that the search does not stop at a title with the same words.
    Query sought =
        healer
            .filter(known -> known.likeness() != Healer.Likeness.OTHER_PLATFORM)
            .map(known -> new Query(query.text(), known.was().role(), query.near()))
            .orElse(query);
    boolean scrolls = view().screen().elements().stream().anyMatch(e -> e.is(State.SCROLLABLE));
    if (!scrolls || renamedInPlace || !allMatches(sought).isEmpty()) {
      return;
    }
    WrittenStep scrollTo = StepJson.write(new ScrollToStep(sought, Optional.empty()));
    Optional<Failure> failure = session.perform(scrollTo, progress).failure();
    if (failure.filter(cause -> !FailureClassifier.blamesApp(cause)).isPresent()) {
      throw failure.get();
    }
  }

  private Optional<Element> found(Query query) {
    return one(inPlatformRole(query))
        .filter(this::saysItsLabel)
        .filter(
            element ->
                healer(query, Optional.of(element))
                    .map(healer -> healer.accepts(element))
                    .orElse(true));
  }

  private boolean saysItsLabel(Element element) {
    return step.label()
        .map(label -> Wording.same(label, waiter.redaction().apply(ScreenSummary.name(element))))
        .orElse(true);
  }

  private Optional<Query> replacement(Query query) {
    boolean ambiguous = allMatches(query).stream().filter(e -> e.role().isControl()).count() > 1;
    return ambiguous || step.screen().filter(waiter::isAt).isEmpty()
        ? Optional.empty()
        : healer(query, Optional.empty())
            .flatMap(healer -> healer.heal(view(), query))
            .filter(healed -> one(healed).filter(this::saysItsLabel).isPresent());
  }

  /** Of the recorded controls that the query names, the one most like what it finds now. */
  private Optional<Healer> healer(Query query, Optional<Element> found) {
    Optional<RecordedScreen> known = waiter.known(step);
    Comparator<RecordedControl> unlike =
        Comparator.comparing(
                (RecordedControl control) ->
                    found.filter(e -> ScreenSummary.name(e).equals(control.label())).isEmpty())
            .thenComparing(control -> found.filter(e -> e.id().equals(control.id())).isEmpty());
    return known.stream()
        .flatMap(screen -> screen.namedBy(query).stream())
        .min(unlike)
        .map(was -> new Healer(was, known.get().controls(), waiter.likeness(known.get())));
  }

  /** The query in the role that its element has here: a checkbox on Android is a switch on iOS. */
  private Query inPlatformRole(Query query) {
    Role role = query.role();
    if (role == null || ScreenSummary.platform(view().screen()).equals(waiter.recordedPlatform())) {
      return query;
    }
    return Stream.concat(Stream.of(role), EquivalentRoles.equivalentTo(role).stream())
        .map(equivalent -> new Query(query.text(), equivalent, query.near()))
        .filter(equivalent -> !Finder.all(view(), equivalent).isEmpty())
        .findFirst()
        .orElse(query);
  }

  private List<Element> allMatches(Query query) {
    return Finder.all(view(), inPlatformRole(query));
  }

  private Optional<Element> one(Query query) {
    Finder.Purpose purpose = Finder.Purpose.TAP;
    if (step.step().has(Trait.EDITS_FIELD)) {
      purpose = Finder.Purpose.TYPE;
    } else if (step.step().has(Trait.MOVES_VIEW)) {
      purpose = Finder.Purpose.READ;
    }
    try {
      return Optional.of(Finder.one(view(), query, purpose, waiter.redaction()));
    } catch (Failure noneOrSeveral) {
      return Optional.empty();
    }
  }

  /**
   * Whether to wait because the element is disabled or covered, which may be temporary. A covering
   * keyboard does not count: the step deals with that itself.
   */
  private boolean isBlocked(Element element) {
    return element.is(State.DISABLED)
        || (element.is(State.COVERED)
            && view().screen().elements().stream().noneMatch(e -> e.role() == Role.KEYBOARD));
  }

  private WrittenStep withQuery(Query query) {
    return step.step().query().filter(query::equals).isPresent()
        ? step.written()
        : step.written().withTarget(Optional.of(query));
  }

  private void refuseAnotherControl(Query query) {
    Element sameName = one(inPlatformRole(query)).orElse(null);
    if (sameName == null || found(query).isPresent()) {
      return;
    }
    String was =
        step.label()
            .map(label -> described(sameName.role(), label, ""))
            .or(
                () ->
                    healer(query, Optional.of(sameName))
                        .map(Healer::was)
                        .map(control -> described(control.role(), control.label(), control.id())))
            .orElseThrow();
    throw new Failure(
        ErrorCode.NOT_FOUND,
        "The %s is gone; the step's target now names the %s. Nothing was sent."
            .formatted(
                was, described(sameName.role(), ScreenSummary.name(sameName), sameName.id())),
        FailureClassifier.FIX_ADVICE);
  }

  private static String described(Role role, String label, String id) {
    return Spelling.snake(role)
        + (label.isEmpty() ? " with the id " + Json.quote(id) : " " + Json.quote(label));
  }

  private View view() {
    return session.reader().view();
  }
}
