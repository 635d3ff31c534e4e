package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ExpectStep.Condition;
import dev.devicedrive.step.TargetJson;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out {@code expect}: reads the screen until the condition holds or the time is up. */
final class Expectation {
  private static final Duration POLL = Duration.ofMillis(200);

  private final @Nullable Target target;
  private final Condition condition;
  private final @Nullable String text;
  private final Duration timeout;
  private final StepExecution execution;

  Expectation(ExpectStep step, StepExecution execution) {
    this.target = step.target().orElse(null);
    this.condition = step.condition();
    this.text = step.text().orElse(null);
    this.timeout = step.timeout();
    this.execution = execution;
  }

  void perform() {
    Deadline deadline = Deadline.after(execution.context().time(), timeout);
    while (true) {
      boolean unreadable = execution.reader().readFailure().isPresent();
      Optional<String> mismatch = unreadable ? Optional.of("") : mismatch();
      if (mismatch.isEmpty()) {
        return;
      }
      if (deadline.passed()) {
        execution.reader().requireView();
        throw new Failure(
            ErrorCode.EXPECTATION_FAILED,
            "Expected %s, but after %d ms %s."
                .formatted(wanted(), timeout.toMillis(), mismatch.get()),
            "Look at the screen: the app may have gone another way, or need a longer timeoutMs.");
      }
      deadline.pause(POLL);
      execution.look();
    }
  }

  /** Why the expectation fails on the current screen; empty if it holds. */
  private Optional<String> mismatch() {
    List<Element> named = named();
    List<Element> matches = named.stream().filter(this::hasText).toList();
    if (condition == Condition.GONE) {
      return matches.stream()
          .findFirst()
          .map(element -> "there is still " + execution.targets().line(element));
    }
    if (matches.isEmpty()) {
      return Optional.of(
          named.isEmpty() || target == null
              ? "no such element is listed"
              : "it is " + execution.targets().line(named.get(0)));
    }
    Element element = condition == Condition.VISIBLE ? bestPlaced(matches) : only(matches);
    if (!holds(element)) {
      return Optional.of("it is " + execution.targets().line(element));
    }
    execution.noteTarget(element, null);
    return Optional.empty();
  }

  private List<Element> named() {
    View view = execution.reader().view();
    if (target instanceof Target.Query query) {
      return execution.targets().all(query);
    }
    if (target instanceof Target.Ref ref) {
      // A ref that was never given out is a mistake, which must not pass for "gone".
      boolean issued = Integer.parseInt(ref.ref().substring(1)) < execution.reader().nextRef();
      return issued
          ? view.element(ref.ref()).stream().toList()
          : List.of(execution.targets().find(ref, Purpose.READ));
    }
    return target instanceof Target.At at
        ? Finder.at(view, execution.targets().point(at)).stream().toList()
        : view.screen().elements();
  }

  /**
   * Any match on the screen will do, preferably an uncovered one. If all are off the screen,
   * scrolls to the first.
   */
  private Element bestPlaced(List<Element> matches) {
    return matches.stream()
        .filter(element -> !element.is(State.OFFSCREEN))
        .min(Comparator.comparing(element -> element.is(State.COVERED)))
        .orElseGet(() -> scrolledTo(matches.get(0)));
  }

  private Element scrolledTo(Element element) {
    try {
      return execution
          .targets()
          .inView(new Target.Ref(execution.reader().view().ref(element)), Purpose.READ);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.NOT_INTERACTABLE) {
        throw failure;
      }
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED, failure.getMessage(), failure.next(), failure);
    }
  }

  /** A state is asserted of one element, so several matches are ambiguous. */
  private Element only(List<Element> matches) {
    return matches.size() == 1 || target == null
        ? matches.get(0)
        : execution.targets().find(target, Purpose.TAP);
  }

  private boolean holds(Element element) {
    return hasText(element)
        && switch (condition) {
          case VISIBLE -> !execution.targets().isHidden(element);
          case CHECKED -> Toggle.in(execution.screen(), element).filter(Toggle::isOn).isPresent();
          case UNCHECKED ->
              Toggle.in(execution.screen(), element)
                  .filter(toggle -> !Toggle.isOn(toggle))
                  .isPresent();
          case ENABLED -> !element.is(State.DISABLED);
          case DISABLED -> element.is(State.DISABLED);
          case GONE -> false;
        };
  }

  private boolean hasText(Element element) {
    return text == null
        || TextMatch.contains(element.value(), text)
        || (TextMatch.contains(element.label(), text)
            && (target == null || !element.role().takesText()));
  }

  private String wanted() {
    String what =
        target instanceof Target.Query query
            ? Json.compact(TargetJson.toJson(query))
            : target instanceof Target.Ref ref ? ref.ref() : "an element";
    return "%s%s to be %s"
        .formatted(
            what,
            text == null ? "" : " with the text " + Json.quote(text),
            Spelling.snake(condition));
  }
}
