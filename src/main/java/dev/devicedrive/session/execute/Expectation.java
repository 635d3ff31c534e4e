package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.redact.UrlTokens;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.screen.match.Subject;
import dev.devicedrive.screen.match.Subject.Placement;
import dev.devicedrive.screen.match.Subjects;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ExpectStep.Condition;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@code expect}: reads the screen until the condition holds or the time is up. {@code
 * visible} and {@code gone} ask the same question, and {@code gone} also needs a whole reading.
 */
final class Expectation {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final int MOST_SCROLLED_TO = 5;

  private final ExpectStep step;
  private final @Nullable Target target;
  private final StepExecution execution;
  private final ExpectationText words;

  /** The refs of the off-screen elements that have been scrolled toward, each of them once. */
  private final Set<String> scrolledTo = new HashSet<>();

  Expectation(ExpectStep step, StepExecution execution) {
    this.step = step;
    this.target = step.target().orElse(null);
    this.execution = execution;
    this.words = new ExpectationText(step, execution);
  }

  void perform() {
    Deadline deadline = Deadline.after(execution.context().time(), step.timeout());
    while (true) {
      boolean unreadable = execution.reader().readFailure().isPresent();
      Optional<String> mismatch = unreadable ? Optional.of("") : mismatch();
      if (mismatch.isEmpty()) {
        return;
      }
      if (deadline.passed()) {
        execution.reader().requireView();
        throw words.failure(mismatch.get());
      }
      deadline.pause(POLL);
      execution.look();
    }
  }

  /** Why the expectation fails on the current screen; empty if it holds. */
  private Optional<String> mismatch() {
    Optional<String> wrongAddress = step.url().flatMap(this::addressMismatch);
    if (wrongAddress.isPresent() || step.isOnlyAboutUrl()) {
      return wrongAddress;
    }
    if (step.count().isPresent()) {
      return countMismatch(step.count().get());
    }
    return switch (step.condition()) {
      case VISIBLE -> visibleMismatch();
      case GONE -> shown().map(line -> "there is still " + line).or(this::doubt);
      default -> stateMismatch();
    };
  }

  private Optional<String> addressMismatch(ExpectedText url) {
    Screen screen = execution.screen();
    if (screen.platform() != Platform.WEB) {
      throw Failure.unsupported(
          "url is a web page's address, and this is an app's screen.",
          "Expect a text instead, or switch to the web view with context.");
    }
    if (BrowserScreens.isFailedLoad(screen)) {
      return Optional.of("the page failed to load");
    }
    boolean mustLack = step.isOnlyAboutUrl() && step.assertsAbsence();
    String address = redact(UrlTokens.maskOfPage(screen.url()));
    if (url.isInAddress(screen.url()) == mustLack) {
      return Optional.of("the address is " + Json.quote(address));
    }
    if (step.isOnlyAboutUrl()) {
      execution.noteMatched(address);
    }
    return Optional.empty();
  }

  private Optional<String> visibleMismatch() {
    Optional<String> line = shown();
    line.ifPresent(execution::noteMatched);
    return line.isPresent() ? Optional.empty() : Optional.of(whyNotShown());
  }

  /** The line of a match that a user can see, after scrolling to one if need be. */
  private Optional<String> shown() {
    List<Subject> matches = matches(execution.reader().requireView());
    while (matches.stream().noneMatch(Expectation::isShown) && scrollToOneOf(matches)) {
      matches = matches(execution.reader().requireView());
    }
    Optional<Subject> best =
        matches.stream()
            .filter(Expectation::isShown)
            .min(
                Comparator.comparing(
                    subject -> subject.element().filter(e -> e.is(State.COVERED)).isPresent()));
    if (step.condition() == Condition.VISIBLE) {
      best.flatMap(Subject::element).ifPresent(element -> execution.noteTarget(element, null));
    }
    return best.map(words::line)
        .or(() -> inOtherFrames().stream().findFirst().map(words::lineInFrame));
  }

  private static boolean isShown(Subject subject) {
    return subject.placement() instanceof Placement.Shown;
  }

  /** Returns false if no match is left to scroll to. */
  private boolean scrollToOneOf(List<Subject> matches) {
    for (Subject match : matches) {
      if (match.placement() instanceof Placement.Offscreen away
          && scrolledTo.size() < MOST_SCROLLED_TO) {
        String ref = execution.reader().view().ref(away.scrollTo());
        if (scrolledTo.add(ref)) {
          scrollTo(new Target.Ref(ref));
          return true;
        }
      }
    }
    return false;
  }

  /** The screen that follows tells whether the element came into view, stayed away or went. */
  private void scrollTo(Target.Ref ref) {
    try {
      execution.targets().inView(ref, Purpose.READ);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.NOT_INTERACTABLE && failure.code() != ErrorCode.STALE_REF) {
        throw failure;
      }
    }
  }

  private String whyNotShown() {
    View view = execution.reader().view();
    return words.whyNotShown(named(view), matches(view));
  }

  /** Why finding no more matches on this reading does not prove that there are none. */
  private Optional<String> doubt() {
    Screen screen = execution.screen();
    List<Subject> matches = matches(execution.reader().view());
    Optional<String> cut =
        execution.driver().mayBeCut(screen)
            ? Optional.of("the driver cut the page source at its snapshotMaxDepth")
            : screen.source().incomplete();
    return cut.or(
            () -> Optional.of("the screen is blank").filter(why -> screen.elements().isEmpty()))
        .map(why -> "that is not proven: " + why)
        .or(
            () ->
                matches.stream()
                    .filter(match -> match.placement() instanceof Placement.Unknown)
                    .findFirst()
                    .map(
                        match ->
                            "the source does not say whether this lies under another page: "
                                + words.line(match)))
        .or(
            () ->
                matches.stream()
                    .filter(
                        match ->
                            step.count().isEmpty()
                                && match.placement() instanceof Placement.Offscreen away
                                && !scrolledTo.contains(
                                    execution.reader().view().ref(away.scrollTo())))
                    .findFirst()
                    .map(match -> "there is still " + words.line(match)));
  }

  private Optional<String> countMismatch(int wanted) {
    List<Subject> counted =
        Subjects.distinct(
            matches(execution.reader().view()).stream()
                .filter(Subject::isReachable)
                .filter(this::isInState)
                .toList());
    int found =
        counted.size() + (step.condition() == Condition.VISIBLE ? inOtherFrames().size() : 0);
    if (found != wanted) {
      return Optional.of("there " + (found == 1 ? "is " : "are ") + found);
    }
    Optional<String> doubt = doubt();
    if (doubt.isEmpty() && !counted.isEmpty()) {
      execution.noteMatched(words.line(counted.get(0)));
      if (target instanceof Target.Ref) {
        execution.noteTarget(counted.get(0).element().orElse(null), null);
      }
    }
    return doubt;
  }

  private Optional<String> stateMismatch() {
    List<Subject> matches = matches(execution.reader().view());
    if (matches.isEmpty()) {
      return Optional.of(whyNotShown());
    }
    Subject subject = only(matches);
    if (!hasText(subject) || !isInState(subject)) {
      return Optional.of("it is " + words.line(subject));
    }
    subject.element().ifPresent(element -> execution.noteTarget(element, null));
    execution.noteMatched(words.line(subject));
    return Optional.empty();
  }

  /** A state is asserted of one element, so several matches are ambiguous. */
  private Subject only(List<Subject> matches) {
    if (matches.size() == 1 || target == null) {
      return matches.get(0);
    }
    if (target instanceof Target.Query query && execution.targets().all(query).isEmpty()) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          matches.size() + " elements have that id.",
          "Add near, or count to check them all.");
    }
    Purpose purpose = step.condition() == Condition.EMPTY ? Purpose.TYPE : Purpose.TAP;
    return subjects(execution.reader().view()).of(execution.targets().find(target, purpose));
  }

  private boolean isInState(Subject subject) {
    Optional<Element> control = subject.control();
    Screen screen = execution.screen();

    return switch (step.condition()) {
      case VISIBLE, GONE -> true;
      case CHECKED, UNCHECKED ->
          control
              .flatMap(element -> Toggle.in(screen, element))
              .filter(box -> Toggle.is(box, step.condition() == Condition.CHECKED))
              .isPresent();
      case ENABLED -> control.filter(element -> !element.is(State.DISABLED)).isPresent();
      case DISABLED -> control.filter(element -> element.is(State.DISABLED)).isPresent();
      case EMPTY -> isEmpty(subject);
      case NO_PROBLEMS -> false;
    };
  }

  /** Whether a field holds nothing, or anything else has no text and no line inside it. */
  private boolean isEmpty(Subject subject) {
    if (subject.element().isEmpty()) {
      return subject.texts().equals(List.of(""));
    }
    Element element = subject.element().get();
    return holdsValue(element)
        ? element.value().isEmpty()
        : element.value().isEmpty()
            && (element.label().isEmpty() || element.role() == Role.LIST)
            && execution.screen().elements().stream()
                .noneMatch(inner -> inner.parent() == element.index());
  }

  private static boolean holdsValue(Element element) {
    return element.role().takesText() || element.role() == Role.SELECT;
  }

  /** The reachable matches in frames from other origins, which the list does not have. */
  private List<Subject> inOtherFrames() {
    if (target != null && !(target instanceof Target.Query)) {
      return List.of();
    }
    return execution.surface().readOtherFrames(execution.screen()).stream()
        .flatMap(frame -> Subjects.distinct(matches(new Refs(1).see(frame))).stream())
        .filter(Subject::isReachable)
        .toList();
  }

  private List<Subject> matches(View view) {
    return named(view).stream().filter(this::hasText).toList();
  }

  private List<Subject> named(View view) {
    Subjects subjects = subjects(view);
    if (target instanceof Target.Query query) {
      return step.count().isPresent() ? subjects.allNamed(query) : subjects.named(query);
    }
    if (target instanceof Target.Ref ref) {
      // A ref that was never given out is a mistake, which must not pass for "gone".
      boolean issued = Integer.parseInt(ref.ref().substring(1)) < execution.reader().nextRef();
      return issued
          ? view.element(ref.ref()).map(subjects::of).stream().toList()
          : List.of(subjects.of(execution.targets().find(ref, Purpose.READ)));
    }
    return target instanceof Target.At at
        ? Finder.at(view, execution.targets().point(at)).map(subjects::of).stream().toList()
        : subjects.everything();
  }

  private boolean hasText(Subject subject) {
    ExpectedText text = step.text().orElse(null);
    if (text == null || !text.text().isEmpty()) {
      return text == null || subject.has(text) || hasMasked(subject, text);
    }
    // Some models send an empty text with every step, so a button's or a text's name is no content.
    boolean onlyNamed =
        subject
            .element()
            .filter(element -> !holdsValue(element))
            .filter(
                element ->
                    element.role().isControl()
                        || !(target instanceof Target.Query query
                            && element.id().equals(query.text())))
            .isPresent();
    return onlyNamed || isEmpty(subject);
  }

  /** A text with a mask, as a list or a saved test has it, is compared with what a reply shows. */
  private boolean hasMasked(Subject subject, ExpectedText text) {
    return text.text().contains(Redactor.MASK)
        && Stream.concat(
                subject.texts().stream().map(this::redact),
                subject
                    .element()
                    .filter(field -> target != null && field.role().takesText())
                    .map(Element::shownValue)
                    .stream())
            .anyMatch(text::isIn);
  }

  private Subjects subjects(View view) {
    return new Subjects(view, this::redact);
  }

  private String redact(String text) {
    return execution.context().redactor().apply(text);
  }
}
