package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.testing.DrawnScreen;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the source is slow, screenshots stand in for most readings, and no guard is weaker. */
class SlowSourceTest extends OnFingerPhone {
  private static final Rect NEXT = new Rect(100, 2000, 800, 150);
  private static final Rect STAGE = new Rect(0, 600, 1080, 600);
  private final AtomicInteger page = new AtomicInteger();
  private volatile Supplier<String> extra = () -> "";

  @BeforeEach
  void showPages() {
    phone.shows(
        () ->
            Synthetic.android(
                text("Count " + "I".repeat(page.get()), 300)
                    + extra.get()
                    + text("Footer", 1800)
                    + FingerPhone.button("Next", NEXT)));
    phone.onTap(point -> page.incrementAndGet());
  }

  private static String text(String text, int y) {
    return Synthetic.view("TextView", Synthetic.attribute("text", text), 100, y, 800, 100);
  }

  private long millis() {
    return phone.server.time().elapsed().toMillis();
  }

  /** The sources that one more tap reads, after a few from which the session can learn. */
  private int readsOfATap(int earlierTaps) {
    for (int tap = 0; tap < earlierTaps; tap++) {
      phone.tap("Next").ok();
    }
    int before = phone.hub.commands("GET /source").size();
    ToolResult reply = phone.tap("Next").ok();
    assertThat(reply.list()).contains("Count " + "I".repeat(page.get()) + "\"");
    assertThat(reply.field("settled")).isEqualTo("true");
    return phone.hub.commands("GET /source").size() - before;
  }

  private ToolResult tapRefAfter(Runnable change) {
    phone.tap("Next").ok();
    String ref = phone.list().replaceFirst("(?s).*\\[(e\\d+)] button \"Next\".*", "$1");
    change.run();
    phone.taps.clear();
    return phone.act("{'action':'tap','ref':'%s'}".formatted(ref));
  }

  private void assertAChangedSumIsStale() {
    extra = () -> text("Pay $10.00", 800);
    ToolResult reply = tapRefAfter(() -> extra = () -> text("Pay $9,000.00", 800));
    assertThat(reply.error()).isEqualTo("STALE_REF");
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void aTapReadsTheSourceOnceAndTakesThreeScreenshotsInAll() {
    phone.slow();
    assertThat(readsOfATap(1)).isEqualTo(1);
    int before = phone.hub.commands("GET /screenshot").size();
    readsOfATap(1);
    assertThat(phone.hub.commands("GET /screenshot").size() - before).isEqualTo(6);
  }

  @Test
  void aQuickSourceIsReadThreeTimes() {
    assertThat(readsOfATap(1)).isEqualTo(3);
  }

  @Test
  void aStaleRefIsRefused() {
    phone.slow();
    assertAChangedSumIsStale();
  }

  @Test
  void aBlankScreenshotProvesNothing() {
    phone.slow(image -> DrawnScreen.fill(image, new Rect(0, 100, 1080, 2200), 0));
    assertAChangedSumIsStale();
    assertThat(readsOfATap(1)).isEqualTo(3);
  }

  @Test
  void aScreenshotThatLacksOneTextProvesNothing() {
    phone.slow(image -> DrawnScreen.fill(image, STAGE, 0xffffff));
    assertAChangedSumIsStale();
  }

  @Test
  void aScreenshotThatNeverChangesProvesNothing() {
    phone.slow(
        image -> {
          for (int y = 0; y < 2400; y += 20) {
            DrawnScreen.fill(image, new Rect(0, y, 1080, 20), y % 40 * 1000);
          }
        });
    phone.tap("Next").ok();
    assertAChangedSumIsStale();
  }

  @Test
  void withNoScreenshotsTheSourceIsRead() {
    phone.slow().hub.on("GET /screenshot", MockHub.error(500, "unable to capture screen"));
    assertThat(readsOfATap(1)).isEqualTo(3);
    assertAChangedSumIsStale();
  }

  @Test
  void aSumOffTheScreenStillMakesARefStale() {
    Function<String, String> list =
        sum ->
            Synthetic.view(
                "ScrollView",
                "scrollable=\"true\"",
                0,
                600,
                1080,
                600,
                text("Tent", 700) + text(sum, 2500));
    extra = () -> list.apply("Pay $10.00");
    phone.slow();
    assertThat(tapRefAfter(() -> extra = () -> list.apply("Pay $9,000.00")).error())
        .isEqualTo("STALE_REF");
  }

  @Test
  void anExpectReadsTheSourceThoughThePictureIsTheSame() {
    phone.slow().tap("Next").ok();
    extra =
        () ->
            "<android.widget.Toast class=\"android.widget.Toast\" text=\"Failed\" bounds=\"[0,0][0,0]\"/>";
    assertThat(
            phone.act("{'action':'expect','text':'Failed','state':'gone','timeoutMs':0}").error())
        .isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void whatAppearsWhileTheSourceIsReadIsSeenBeforeTheNextStep() {
    phone.slow().tap("Next").ok();
    AtomicLong coveredAt = new AtomicLong(Long.MAX_VALUE);
    phone.shows(
        () ->
            Synthetic.android(
                text("Count " + page.get(), 300)
                    + FingerPhone.button("Next", NEXT)
                    + (millis() < coveredAt.get()
                        ? ""
                        : FingerPhone.button("Delete all", new Rect(0, 1500, 1080, 900)))));
    phone.tap("Next").ok();
    phone.onTap(
        point -> {
          page.incrementAndGet();
          coveredAt.set(millis() + 1000);
        });
    phone.taps.clear();

    ToolResult reply =
        phone.act("{'action':'tap','target':'Next'},{'action':'tap','target':'Next'}");

    assertThat(reply.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aSourceThatLagsBehindThePictureIsReadAgain() {
    AtomicLong tappedAt = new AtomicLong();
    AtomicInteger drawn = new AtomicInteger();
    phone
        .slow(image -> DrawnScreen.fill(image, new Rect(0, 1300, 100 * drawn.get(), 200), 0))
        .tap("Next")
        .ok();
    extra = () -> tappedAt.get() > 0 && millis() > tappedAt.get() + 1000 ? text("Paid", 800) : "";
    phone.onTap(
        point -> {
          tappedAt.set(millis());
          drawn.incrementAndGet();
        });
    assertThat(phone.tap("Next").ok().list()).contains("Paid");
  }

  @Test
  void aSpinnerIsWaitedOut() {
    phone.slow().tap("Next").ok();
    AtomicLong doneAt = new AtomicLong();
    extra =
        () ->
            millis() < doneAt.get()
                ? Synthetic.view("ProgressBar", "", 400, 800, 200, 200)
                : text("Paid", 800);
    phone.onTap(point -> doneAt.set(millis() + 6000));
    ToolResult reply = phone.tap("Next").ok();
    assertThat(reply.field("settled")).isEqualTo("true");
    assertThat(millis()).isGreaterThan(doneAt.get());
  }

  @Test
  void aClockInTheStatusBarAndABlinkingCursorCostNoReading() {
    extra = () -> Synthetic.view("EditText", "text=\"Ada\" focused=\"true\"", 100, 800, 800, 100);
    AtomicInteger frame = new AtomicInteger();
    phone.slow(
        image -> {
          DrawnScreen.fill(image, new Rect(40, 20, 100, 40), frame.incrementAndGet());
          DrawnScreen.fill(image, new Rect(500, 810, 4, 80), frame.get());
        });
    assertThat(readsOfATap(1)).isEqualTo(1);
  }

  @Test
  void aVideoCostsNoReadingOnceItHasBeenSeen() {
    phone.slow(image -> DrawnScreen.fill(image, STAGE, (int) millis()));
    assertThat(readsOfATap(2)).isEqualTo(1);
  }

  @Test
  void aTickerCostsNoReadingOnceItHasBeenSeenAndASumElsewhereIsStillGuarded() {
    extra = () -> text("Gold", 600) + text("Price " + millis(), 800);
    phone.slow();
    assertThat(readsOfATap(2)).isEqualTo(1);
    assertThat(
            tapRefAfter(
                    () ->
                        extra =
                            () ->
                                text("Gold", 600)
                                    + text("Price " + millis(), 800)
                                    + text("Fee $900", 1400))
                .error())
        .isEqualTo("STALE_REF");
  }

  @Test
  void besideACarouselATapGoesByPositionAndItsRefStaysGood() {
    extra = this::carousel;
    phone.slow();
    assertThat(readsOfATap(2)).isEqualTo(1);
    int clicks = phone.hub.commands("POST .*/click").size();
    readsOfATap(0);
    assertThat(phone.hub.commands("POST .*/click")).hasSize(clicks);
    tapRefAfter(() -> phone.server.time().sleep(Duration.ofSeconds(5))).ok();
    assertThat(phone.taps).containsExactly(NEXT.centre());
  }

  @Test
  void aCarouselsCardIsLookedForAfresh() {
    extra = this::carousel;
    phone.slow();
    readsOfATap(2);
    String card = phone.list().replaceFirst("(?s).*?(Offer .).*", "$1");
    phone.server.time().sleep(Duration.ofSeconds(5));
    phone.taps.clear();
    assertThat(phone.tap(card).error()).isEqualTo("NOT_FOUND");
    assertThat(phone.taps).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withAQuickSourceMotionThatHasBeenSeenIsNotWaitedFor(boolean ticker) {
    extra = () -> ticker ? text("Price " + millis(), 800) : carousel();
    assertThat(readsOfATap(1)).isEqualTo(3);
  }

  @Test
  void aLateAnswerIsWaitedForThoughSomethingElseTicks() {
    AtomicLong answerAt = new AtomicLong(Long.MAX_VALUE);
    extra =
        () ->
            text("Price " + millis(), 800)
                + (millis() < answerAt.get() ? "" : text("Bought", 1400));
    phone.tap("Next").ok();
    phone.onTap(point -> answerAt.set(millis() + 600));
    assertThat(phone.tap("Next").ok().list()).contains("Bought");
  }

  private String carousel() {
    int moved = (int) (millis() / 6);
    return IntStream.range(0, 3)
        .mapToObj(
            card ->
                FingerPhone.button(
                    "Offer " + (char) ('A' + (moved / 540 + card) % 26),
                    new Rect(card * 540 - moved % 540, 600, 540, 400).intersection(STAGE)))
        .collect(Collectors.joining());
  }
}
