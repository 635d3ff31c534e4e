package dev.devicedrive.session.read;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.refs.Tickers;
import dev.devicedrive.testing.FakeTime;
import java.time.Duration;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private static final Screen BEFORE = showing("Before");
  private static final Screen SPINNER =
      AppReader.read(android(node("ProgressBar", "", 1000, 2000)));

  private final FakeTime time = new FakeTime();

  @Test
  void aChangeThatBeginsLateIsWaitedFor() {
    assertSettledOn("After", settle(BEFORE, ms -> ms < 600 ? BEFORE : showing("After")));
  }

  @Test
  void aScreenThatNeverChangesIsSettledAfterTheGracePeriod() {
    assertSettledOn("Before", settle(BEFORE, ms -> BEFORE));
    assertThat(time.elapsed()).isBetween(Duration.ofMillis(900), Duration.ofMillis(1300));
  }

  @Test
  void aSpinnerExtendsTheWait() {
    assertSettledOn("After", settle(BEFORE, ms -> ms < 10_000 ? SPINNER : showing("After")));
  }

  @Test
  void anEndlessSpinnerIsNotSettled() {
    assertThat(settle(BEFORE, ms -> SPINNER).settled()).isFalse();
  }

  @Test
  void aSpinnerThatWasAlreadyThereDoesNotCostTheLongWaitAgain() {
    assertThat(settle(SPINNER, ms -> SPINNER).settled()).isFalse();
    assertThat(time.elapsed()).isLessThan(Duration.ofSeconds(5));
  }

  @Test
  void aScreenThatKeepsMovingIsNotSettled() {
    assertThat(
            settle(
                    BEFORE,
                    ms ->
                        AppReader.read(
                            android(node("Button", "text='Ad'", (int) ms / 5, (int) ms / 5 + 90))))
                .settled())
        .isFalse();
  }

  @Test
  void aTickingClockDoesNotKeepAScreenFromSettling() {
    assertThat(
            settle(BEFORE, ms -> showing("10:%02d:%02d".formatted(ms / 6000 % 60, ms / 100 % 60)))
                .settled())
        .isTrue();
  }

  private Settling.Result settle(Screen before, LongFunction<Screen> screenAt) {
    return new Settling(
            time,
            () -> screenAt.apply(time.elapsed().toMillis()),
            () -> false,
            new MovingElements(new Tickers()))
        .after(before, SettleWait.FULL);
  }

  private static void assertSettledOn(String label, Settling.Result result) {
    assertThat(result.settled()).isTrue();
    assertThat(result.screen().elements().get(0).label()).isEqualTo(label);
  }

  private static Screen showing(String text) {
    return AppReader.read(android(node("TextView", "text='" + text + "'", 100, 200)));
  }
}
