package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.web.Chooser;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.session.read.SettleWait;
import java.util.Optional;
import java.util.function.Predicate;

/** One control of a page, followed from reading to reading while {@code select} changes it. */
final class PageControl {
  /** A page may take over a new value only when its animation has ended. */
  private static final int MOST_LOOKS = 3;

  private final StepExecution execution;
  private final String ref;
  private final Element first;

  PageControl(StepExecution execution, Element element) {
    this.execution = execution;
    this.ref = execution.reader().view().ref(element);
    this.first = element;
  }

  /** The control now. One whose label is its value gets a new ref, and is known by its place. */
  Optional<Element> find() {
    View view = execution.reader().requireView();
    return view.element(ref)
        .or(
            () ->
                view.screen()
                    .showing(first.role())
                    .filter(
                        it ->
                            it.place().depth() == first.place().depth()
                                && it.place().kind().equals(first.place().kind()))
                    .filter(
                        it ->
                            !it.is(State.COVERED)
                                && !it.bounds().intersection(first.bounds()).isEmpty())
                    .findFirst());
  }

  Element now() {
    return find()
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.STALE_REF,
                    "The control was changed, and then left the screen, so its value is not known.",
                    "Look at the screen and choose again."));
  }

  /** How the control is operated now, which must be in the same way as before. */
  <T extends Chooser> T as(Class<T> kind) {
    return WebPageSource.aim(execution.screen(), now())
        .chooser()
        .filter(kind::isInstance)
        .map(kind::cast)
        .orElseThrow(this::notTaken);
  }

  /** Whether the control passes the test, now or after a short wait. */
  boolean comesTo(Predicate<Element> test) {
    for (int looks = 1; looks < MOST_LOOKS && find().filter(test).isEmpty(); looks++) {
      execution.settle(SettleWait.BRIEF);
    }
    return find().filter(test).isPresent();
  }

  Failure notTaken() {
    return execution.withoutEffect(
        "The control did not take that value: " + execution.targets().line(now()),
        "Look at the screen: the page may refuse the value, or allow only certain steps.");
  }
}
