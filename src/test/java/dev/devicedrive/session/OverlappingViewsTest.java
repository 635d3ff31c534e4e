package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static dev.devicedrive.session.FingerPhone.button;
import static dev.devicedrive.session.FingerPhone.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.screen.View;
import dev.devicedrive.testing.ToolResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tap reaches its target or is not sent, whatever an app draws over what. */
class OverlappingViewsTest extends OnFingerPhone {
  private static final Rect LIST = new Rect(0, 200, 1080, 2200);
  private static final Rect DELETE_ALL = new Rect(0, 1600, 1080, 200);
  private static final String SCRIM = view("View", "clickable=\"true\"", 0, 0, 1080, 2400);
  private static final String SHEET =
      view(
          "LinearLayout",
          "",
          0,
          1400,
          1080,
          1000,
          text("Options", 1420),
          button("Delete all notes", DELETE_ALL));

  @Test
  void whatIsUnderAScrimIsCoveredAndTheSheetOnItIsNot() {
    phone.shows(() -> android(heading("Notes"), rows(9, 0, LIST), SCRIM, SHEET));

    ToolResult refused = phone.tap("Row 8");

    assertThat(refused.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(refused.field("message")).contains("covered by an overlay", "Delete all notes");
    assertThat(refused.list()).contains("\"Row 1\" covered", "\"Notes\" covered");
    assertThat(phone.act("{'action':'expect','text':'Row 1'}").error())
        .isEqualTo("EXPECTATION_FAILED");
    assertThat(phone.act("{'action':'scrollTo','target':'Row 1'}").error())
        .isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.hub.actions()).isEmpty();
    phone.tap("Delete all notes").ok();
    assertThat(phone.taps).containsExactly(DELETE_ALL.centre());
  }

  @Test
  void aSheetOnAScrimThatComesFirstInTheSourceNeverGetsTheRowsTap() {
    phone.shows(
        () ->
            android(
                view("FrameLayout", "", 0, 0, 1080, 2400, SCRIM, SHEET),
                view("FrameLayout", "", 0, 0, 1080, 2400, heading("Notes"), rows(9, 0, LIST))));

    assertThat(phone.tap("Row 8").field("message")).contains("does not say which is on top");
    assertThat(phone.tap("Row 2").isError()).isTrue();
    assertThat(phone.hub.actions()).isEmpty();
  }

  @Test
  void aDrawerCoversThePageBesideIt() {
    String drawer =
        view(
            "LinearLayout",
            "",
            0,
            0,
            800,
            2400,
            text("Menu", 0),
            button("Sign out", new Rect(0, 400, 800, 200)));
    phone.shows(() -> android(rows(9, 0, LIST), SCRIM, drawer));

    assertThat(phone.tap("Row 2").isError()).isTrue();
    phone.tap("Sign out").ok();
    assertThat(phone.taps).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyRowOfAListThatRunsUnderATabBarIsScrolledClearAndTapped(boolean barComesFirst) {
    AtomicInteger scrolled = new AtomicInteger();
    String bar =
        view(
            "LinearLayout",
            "",
            0,
            2150,
            1080,
            250,
            button("Home", new Rect(60, 2170, 400, 200)),
            button("Me", new Rect(620, 2170, 400, 200)));
    phone.onSwipe(
        (from, to) -> {
          if (from.y() < 2150) {
            scrolled.set(
                Math.max(0, Math.min(14 * 200 - 1950, scrolled.get() + from.y() - to.y())));
          }
        });
    for (int row = 1; row <= 14; row++) {
      phone.shows(
          () ->
              barComesFirst
                  ? android(bar, rows(14, scrolled.get(), LIST))
                  : android(rows(14, scrolled.get(), LIST), bar));

      phone
          .act(
              "{'action':'scrollTo','target':'Row %d'},{'action':'tap','target':'Row %1$d'}"
                  .formatted(row))
          .ok();

      int y = phone.taps.get(0).y();
      assertThat(y).isLessThan(2150);
      assertThat((y - 200 + scrolled.get()) / 200 + 1).isEqualTo(row);
    }
    phone.tap("Me").ok();
  }

  @Test
  void aRowIsTouchedBesideAFloatingButtonAndASmallControlUnderItIsNamedAsCovered() {
    Rect floating = new Rect(440, 180, 240, 240);
    phone.shows(
        () ->
            android(
                view(
                    "ScrollView",
                    "scrollable=\"true\"",
                    0,
                    0,
                    1080,
                    2400,
                    button("Row", new Rect(0, 200, 1080, 100)),
                    button("Star", new Rect(500, 310, 90, 90))),
                button("Add", floating)));

    phone.tap("Row").ok();
    ToolResult refused = phone.tap("Star");

    assertThat(phone.taps)
        .singleElement()
        .matches(point -> !floating.contains(point) && point.y() == 250);
    assertThat(refused.field("message")).contains("covered by an overlay", "\"Add\"");
  }

  @Test
  void drawingOrderSaysWhichOfTwoPagesIsOnTopAndTheOtherDoesNotCrowdTheList() {
    String top =
        view(
            "View",
            "drawing-order=\"2\"",
            0,
            0,
            1080,
            2400,
            heading("Details"),
            button("Buy", new Rect(400, 600, 300, 100)));
    String under =
        view(
            "View",
            "drawing-order=\"1\"",
            0,
            0,
            1080,
            2400,
            IntStream.range(0, 20)
                .mapToObj(row -> button("Old " + row, new Rect(0, row * 120, 1080, 120)))
                .toArray(String[]::new));
    phone.shows(() -> android(top, under));

    assertThat(phone.list()).contains("20 covered lines", "\"Buy\"").doesNotContain("Old");
    assertThat(phone.server.call("screen", "{'find':'Old 19'}").list())
        .contains("\"Old 19\" covered");
    assertThat(phone.tap("Old 19").isError()).isTrue();
    phone.tap("Buy").ok();
    assertThat(phone.taps).containsExactly(new Point(550, 650));
  }

  @Test
  void whereTheTopPageCannotBeToldOnlyAPointThatNoOtherControlHasIsTapped() {
    Rect buy = new Rect(400, 600, 300, 100);
    phone.shows(
        () ->
            android(
                view(
                    "View",
                    "",
                    0,
                    0,
                    1080,
                    2400,
                    heading("List"),
                    button("Row", new Rect(0, 600, 1080, 100))),
                view("View", "", 0, 0, 1080, 2400, heading("Details"), button("Buy", buy))));

    assertThat(phone.tap("Buy").field("message"))
        .contains("does not say which is on top", "\"Row\"");
    phone.tap("Row").ok();
    assertThat(phone.taps).singleElement().matches(point -> !buy.contains(point));
  }

  @Test
  void aTextIsNotTappedWhereAnotherPagesButtonMayLieOverIt() {
    phone.shows(
        () ->
            android(
                view("View", "", 0, 0, 1080, 2400, heading("Notes"), text("Open note", 1000)),
                view(
                    "View",
                    "",
                    0,
                    0,
                    1080,
                    2400,
                    heading("Settings"),
                    button("Delete all", new Rect(0, 1000, 1080, 150)))));

    assertThat(phone.tap("Open note").field("message")).contains("Delete all");
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void neitherOfTwoControlsInOnePlaceIsTappedUnlessTheirOrderIsKnown() {
    Rect place = new Rect(0, 400, 500, 100);
    phone.shows(() -> android(button("Follow", place), button("Block", place)));

    assertThat(phone.tap("Follow").field("message")).contains("does not say which is on top");
    assertThat(phone.tap("Block").field("message")).contains("does not say which is on top");
    assertThat(phone.taps).isEmpty();

    phone.shows(
        () ->
            android(
                button("Follow", place, "drawing-order=\"2\""),
                button("Block", place, "drawing-order=\"1\"")));
    phone.tap("Follow").ok();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRowUnderAStickyHeadingIsScrolledClearFirst(boolean inTheList) {
    AtomicInteger top = new AtomicInteger(200);
    String sticky = view("TextView", "text=\"March\" heading=\"true\"", 0, 200, 1080, 150);
    phone
        .onSwipe((from, to) -> top.set(600))
        .shows(
            () ->
                android(
                    view(
                        "RecyclerView",
                        "scrollable=\"true\"",
                        0,
                        200,
                        1080,
                        2200,
                        inTheList ? sticky : "",
                        button("Rent", new Rect(0, top.get(), 1080, 120))),
                    inTheList ? "" : sticky));

    phone.tap("Rent").ok();

    assertThat(phone.taps).containsExactly(new Point(540, 660));
  }

  @Test
  void amongTooManyOverlappingViewsToCompareNoneIsTapped() {
    phone.shows(
        () ->
            android(
                IntStream.range(0, 400)
                    .mapToObj(n -> button("B" + n, new Rect(0, n, 500, 500)))
                    .toArray(String[]::new)));

    assertThat(phone.tap("B390").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void aCardsTextShowsThroughTheCardsOwnClickableOverlay() {
    phone.shows(
        () ->
            android(
                view(
                    "FrameLayout",
                    "",
                    0,
                    200,
                    1080,
                    300,
                    text("Total 40.00", 250),
                    button("Open order", new Rect(0, 200, 1080, 300)))));

    phone
        .act("{'action':'expect','text':'Total 40.00'},{'action':'tap','target':'Total 40.00'}")
        .ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"scrim", "spinner", "banner"})
  void whatIsNotMarkedClickableCoversARowToo(String cover) {
    String over =
        switch (cover) {
          case "scrim" -> view("View", "", 0, 0, 1080, 2400) + SHEET;
          case "spinner" ->
              view(
                  "FrameLayout",
                  "",
                  0,
                  0,
                  1080,
                  2400,
                  view("ProgressBar", "", 490, 1100, 100, 100),
                  text("Please wait", 1250));
          default -> view("FrameLayout", "", 0, 200, 1080, 250, text("You are offline", 220));
        };
    phone.shows(() -> android(rows(9, 0, LIST), over));

    assertThat(phone.tap("Row 1").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void aBottomBarThatMayBeUnderASheetIsNotTappedThroughIt() {
    String sheet =
        view(
            "LinearLayout",
            "",
            0,
            1400,
            1080,
            1000,
            text("Options", 1420),
            button("Delete all", new Rect(0, 2200, 1080, 200)));
    String bar =
        view(
            "LinearLayout",
            "",
            0,
            2200,
            1080,
            200,
            button("Home", new Rect(0, 2200, 540, 200)),
            button("Profile", new Rect(540, 2200, 540, 200)));
    phone.shows(() -> android(rows(9, 0, LIST), SCRIM, sheet, bar));

    assertThat(phone.tap("Profile").isError()).isTrue();
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void aSheetsButtonWinsOverACoveredOneThatIsSpeltMoreExactly() {
    phone.shows(() -> android(button("Delete All Notes", new Rect(0, 0, 500, 100)), SCRIM, SHEET));

    phone.tap("Delete All Notes").ok();

    assertThat(phone.taps).containsExactly(DELETE_ALL.centre());
  }

  @Test
  void aCardThatItsOwnButtonsFillIsRefused() {
    phone.shows(
        () ->
            android(
                view(
                    "View",
                    "content-desc=\"Mail\" clickable=\"true\"",
                    0,
                    0,
                    1080,
                    200,
                    button("Reply", new Rect(0, 0, 540, 200)),
                    button("Forward", new Rect(540, 0, 540, 200)))));

    assertThat(phone.tap("Mail").field("message")).contains("the controls inside it");
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void anIosCellUnderASheetIsScrolledFromAboveTheSheet() {
    List<Point> starts = new CopyOnWriteArrayList<>();
    phone
        .onSwipe((from, to) -> starts.add(from))
        .shows(
            () ->
                ios(
                    xcui("Table", "", 0, 0, 402, 874, xcui("Cell", named("Milk"), 0, 700, 402, 44)),
                    xcui(
                        "Other",
                        "",
                        0,
                        500,
                        402,
                        374,
                        xcui("StaticText", named("Share"), 20, 510, 100, 20),
                        xcui("Button", named("Copy"), 20, 560, 100, 44))));

    assertThat(phone.tap("Milk").field("message")).contains("covered by an overlay", "Share");
    assertThat(starts).singleElement().matches(start -> start.y() < 500);
    assertThat(phone.taps).isEmpty();
  }

  @Test
  void aTargetThatAppearsOrComesClearLateIsWaitedForAndTappedOnce() {
    Instant from = phone.server.time().now();
    Rect save = new Rect(0, 400, 1080, 200);
    phone.shows(
        () -> {
          long millis = Duration.between(from, phone.server.time().now()).toMillis();
          return android(
              millis < 700 ? heading("Wait") : button("Save", save), millis < 1400 ? SCRIM : "");
        });

    phone.tap("Save").ok();

    assertThat(phone.taps).containsExactly(save.centre());
  }

  @Test
  void aButtonWhoseTextIsAnIconFontsCharacterShowsItsId() {
    phone.shows(
        () -> android(button("\ue5cd", new Rect(0, 0, 100, 100), "resource-id=\"app:id/close\"")));

    assertThat(phone.list()).contains("id=close");
  }

  /**
   * Buttons of any size lie anywhere. Half the screens give a drawing order and shuffle the source.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onGeneratedScreensEveryTapReachesItsTargetOrSendsNothingAndNoFreeTargetIsRefused(
      boolean slowSource) {
    if (slowSource) {
      phone.slow();
    }
    Random random = new Random(14);
    int refused = 0;
    for (int screen = 0; screen < (slowSource ? 4 : 1000); screen++) {
      List<Rect> bottomToTop =
          Stream.generate(() -> randomBox(random)).limit(3 + random.nextInt(5)).toList();
      boolean ordered = screen % 2 == 0;
      List<String> views = new ArrayList<>();
      for (Rect box : bottomToTop) {
        views.add(
            button(
                "B" + views.size(),
                box,
                ordered ? "drawing-order=\"%d\"".formatted(views.size() + 1) : ""));
      }
      if (ordered) {
        Collections.shuffle(views, random);
      }
      String source = android(views.toArray(String[]::new));
      for (int index = 0; index < bottomToTop.size(); index++) {
        Rect target = bottomToTop.get(index);
        List<Rect> above = bottomToTop.subList(index + 1, bottomToTop.size());
        Predicate<Point> reaches =
            point -> target.contains(point) && above.stream().noneMatch(box -> box.contains(point));
        boolean hasFreePoint =
            IntStream.range(0, 27 * 60)
                .mapToObj(cell -> new Point(cell % 27 * 40 + 20, cell / 27 * 40 + 20))
                .anyMatch(reaches);

        List<Point> taps =
            screen < 4
                ? tapsThroughTheServer(source, "B" + index)
                : plannedTaps(source, "B" + index);

        assertThat(taps)
            .as("B%d of %s", index, source)
            .hasSize(hasFreePoint ? 1 : 0)
            .allMatch(reaches);
        refused += hasFreePoint ? 0 : 1;
      }
    }
    assertThat(refused).isGreaterThan(slowSource ? 0 : 10);
  }

  private List<Point> tapsThroughTheServer(String source, String label) {
    assertThat(phone.shows(() -> source).tap(label).isError()).isEqualTo(phone.taps.isEmpty());
    return List.copyOf(phone.taps);
  }

  /** What the server would send, which is much quicker to work out than to have it sent. */
  private static List<Point> plannedTaps(String source, String label) {
    View view = Synthetic.see(source);
    Element element = Synthetic.find(view, label);
    return view.screen().source().coverOf(element).isPresent()
        ? List.of()
        : List.of(element.touch());
  }

  /** On a grid of 40, so that trying each cell finds any free point. */
  private static Rect randomBox(Random random) {
    int width = 2 + random.nextInt(26);
    int height = 2 + random.nextInt(random.nextInt(4) == 0 ? 58 : 12);
    return new Rect(
        random.nextInt(28 - width) * 40,
        random.nextInt(Math.min(10, 61 - height)) * 40,
        width * 40,
        height * 40);
  }
}
