package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static dev.devicedrive.session.FingerPhone.button;
import static dev.devicedrive.session.FingerPhone.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeScrollingTest {
  private static final Rect CAROUSEL = new Rect(0, 300, 1080, 400);

  private final AtomicInteger scrolled = new AtomicInteger();
  private final List<Point> starts = new CopyOnWriteArrayList<>();
  private FingerPhone phone;

  @BeforeEach
  void start(@TempDir Path scratch) {
    phone = new FingerPhone(scratch, "Android");
  }

  @AfterEach
  void stop() {
    phone.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {",'direction':'right'", ""})
  void scrollToFindsAFarCardInThePagesOnlyCarousel(String direction) {
    phone
        .shows(
            () ->
                android(
                    view(
                        "ScrollView",
                        "scrollable=\"true\"",
                        0,
                        0,
                        1080,
                        2400,
                        carousel(),
                        text("Below", 1200))))
        .onSwipe(
            (from, to) -> {
              if (CAROUSEL.contains(from)) {
                scrolled.set(Math.max(0, Math.min(4000, scrolled.get() + from.x() - to.x())));
              }
            });

    assertThat(
            phone.act("{'action':'scrollTo','target':'Card 9'%s}".formatted(direction)).ok().list())
        .contains("Card 9");
  }

  @Test
  void scrollToSearchesASmallerListWhenTheMainOneLacksTheTarget() {
    Rect small = new Rect(0, 1800, 1080, 600);
    phone
        .shows(
            () ->
                android(
                    view("ScrollView", "scrollable=\"true\"", 0, 0, 1080, 1800, text("Terms", 100)),
                    rows(10, scrolled.get(), small)))
        .onSwipe(
            (from, to) -> {
              if (small.contains(from)) {
                scrolled.set(Math.max(0, Math.min(1400, scrolled.get() + from.y() - to.y())));
              }
            });

    phone.act("{'action':'scrollTo','target':'Row 9'}").ok();
  }

  @Test
  void aSwipeStartsOutsideAWheelOrAListThatWouldTakeIt() {
    Rect inner = new Rect(0, 1500, 1080, 600);
    Rect wheel = new Rect(0, 2100, 1080, 300);
    phone
        .onSwipe((from, to) -> starts.add(from))
        .shows(
            () ->
                android(
                    view(
                        "ScrollView",
                        "scrollable=\"true\"",
                        0,
                        0,
                        1080,
                        2400,
                        rows(10, 0, inner),
                        view(
                            "NumberPicker",
                            "scrollable=\"true\"",
                            0,
                            2100,
                            1080,
                            300,
                            text("5", 2200)))));

    phone.act("{'action':'scroll'}").ok();

    assertThat(starts)
        .singleElement()
        .matches(start -> !inner.contains(start) && !wheel.contains(start));
  }

  @Test
  void anEndIsClaimedOnlyOfAListThatGoesThatWayAndHasNothingBeyond() {
    phone.shows(() -> android(rows(5, 0, new Rect(0, 0, 1080, 2400))));
    assertThat(phone.act("{'action':'scroll'}").field("hint")).contains("no more content");
    assertThat(phone.act("{'action':'scroll','direction':'right'}").field("hint"))
        .contains("no list here");

    phone.shows(
        () ->
            ios(
                xcui(
                    "Table",
                    "",
                    0,
                    0,
                    402,
                    874,
                    xcui("Cell", named("Near"), 0, 0, 402, 44),
                    xcui("Cell", named("Far"), 0, 2000, 402, 44))));
    assertThat(phone.act("{'action':'scroll'}").field("hint")).contains("did not take the swipe");
  }

  private String carousel() {
    String cards =
        IntStream.range(0, 12)
            .mapToObj(
                card -> {
                  Rect shown =
                      new Rect(card * 420 - scrolled.get(), 300, 400, 400).intersection(CAROUSEL);
                  return shown.isEmpty() ? "" : button("Card " + (card + 1), shown);
                })
            .collect(Collectors.joining());
    return view("RecyclerView", "scrollable=\"true\"", 0, 300, 1080, 400, cards);
  }
}
