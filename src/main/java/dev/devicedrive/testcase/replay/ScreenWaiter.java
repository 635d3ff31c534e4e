package dev.devicedrive.testcase.replay;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testcase.heal.Healer.Likeness;
import dev.devicedrive.testcase.heal.ScreenMatcher;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Waits on a replayed session's screen, and compares it with what the recording saw. */
final class ScreenWaiter {
  /**
   * How long to wait for the app. A recording does not show how slow the app is, since the agent's
   * pauses between steps gave it time.
   */
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  private static final Duration TIMEOUT_WHILE_BUSY = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(250);

  private final TestCase test;
  private final LockedSession session;
  private final Time time;
  private final Redactor redactor;
  private final ScreenMatcher screens;

  ScreenWaiter(TestCase test, LockedSession session, Time time, Redactor redactor) {
    this.test = test;
    this.session = session;
    this.time = time;
    this.redactor = redactor;
    this.screens = new ScreenMatcher(test, redactor::apply);
  }

  /** Reads the screen until the condition holds; false if it never does. A spinner adds time. */
  boolean until(Duration timeout, BooleanSupplier condition) {
    Deadline deadline = Deadline.after(time, timeout);
    Deadline busyDeadline = Deadline.after(time, TIMEOUT_WHILE_BUSY);
    session.crashes().failIfCrashed();
    while (session.reader().readFailure().isPresent() || !condition.getAsBoolean()) {
      if ((screen().busy() ? busyDeadline : deadline).passed()) {
        session.reader().requireView();
        return false;
      }
      time.sleep(POLL);
      session.look();
      session.crashes().failIfCrashed();
    }
    return true;
  }

  /** Waits for the screen on which a step is taken. */
  void awaitScreen(String name) {
    await(List.of(name), this::isAt);
  }

  /**
   * Waits for the screen of an {@code alert} step. Where iOS's own alerts were not in the source,
   * the recording has the screen beneath, so a system alert is accepted in place of that screen.
   */
  void awaitAlert(String name) {
    boolean sawDialog =
        Optional.ofNullable(test.screens().get(name))
            .map(RecordedScreen::signature)
            .filter(Signature::showsDialog)
            .isPresent();
    await(List.of(name), recorded -> isAt(recorded) || (!sawDialog && isSystemAlert(screen())));
  }

  private static boolean isSystemAlert(Screen screen) {
    return screen.app().equals("com.apple.springboard")
        && screen.showing(Role.DIALOG).findAny().isPresent();
  }

  /** Waits for any of the screens that prove a step to have worked. */
  void awaitOutcome(List<String> names) {
    await(names, this::hasReached);
  }

  boolean isAt(String name) {
    return screens.isLike(name, screen());
  }

  boolean hasReached(String name) {
    return screens.isSurely(name, screen());
  }

  private void await(List<String> names, Predicate<String> shows) {
    if (!until(TIMEOUT, () -> names.stream().anyMatch(shows))) {
      String shown = ScreenName.of(screen());
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "Expected the screen %s, but it is %s%s."
              .formatted(
                  names.stream().map(Json::quote).collect(joining(" or ")),
                  names.stream().map(RecordedScreen::title).anyMatch(shown::equals)
                      ? "another one titled "
                      : "",
                  Json.quote(shown)),
          FailureClassifier.FIX_ADVICE);
    }
  }

  Optional<RecordedScreen> known(TestStep step) {
    return step.screen().map(test.screens()::get);
  }

  /** Empty for a test that was not recorded. */
  String recordedPlatform() {
    return test.screens().values().stream().map(RecordedScreen::platform).findFirst().orElse("");
  }

  /** What was recorded had its secrets masked, so it is compared with labels masked likewise. */
  UnaryOperator<String> redaction() {
    return redactor::apply;
  }

  Likeness likeness(RecordedScreen known) {
    if (!known.platform().equals(ScreenSummary.platform(screen()))) {
      return Likeness.OTHER_PLATFORM;
    }
    boolean sameDevice =
        test.start()
                .path("udid")
                .asString(session.session().record().udid())
                .equals(session.session().record().udid())
            && known.size().equals(ScreenSummary.size(session.reader().space()));
    return sameDevice ? Likeness.SAME_DEVICE : Likeness.SAME_PLATFORM;
  }

  private Screen screen() {
    return session.reader().view().screen();
  }
}
