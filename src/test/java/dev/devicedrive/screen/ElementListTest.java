package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.ALL;
import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.lines;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.productRows;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.see;
import static dev.devicedrive.screen.Synthetic.shop;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On synthetic sources. */
class ElementListTest {
  /** 3,000 rows, scrolled so that {@code first} is at the top of the screen. */
  private static View longTable(int first) {
    String cells =
        IntStream.range(0, 3000)
            .mapToObj(i -> xcui("Cell", named("Row " + i), 0, (i - first) * 44, 402, 44))
            .collect(Collectors.joining());
    return see(
        ios(
            xcui("Table", "", 0, 0, 402, 874, cells),
            xcui("Button", named("Checkout"), 0, 830, 402, 44)));
  }

  private static ElementList.Options from(int offset) {
    return new ElementList.Options(null, offset, null, new Redactor());
  }

  private static String changes(String before, String after) {
    Refs refs = new Refs(1);
    View first = refs.see(AppReader.read(before));
    return ElementList.changes(first, refs.see(AppReader.read(after)), ALL)
        .map(ElementList.Page::text)
        .orElse("full");
  }

  @Test
  void aLongListIsCutWithANoticeAndPagingReachesEveryRow() {
    for (int first : List.of(0, 100, 1500, 2990)) {
      View view = longTable(first);
      StringBuilder all = new StringBuilder();
      for (Integer offset = 0; offset != null; ) {
        ElementList.Page page = ElementList.full(view, from(offset));
        assertThat(page.text().length()).isLessThan(13_000);
        assertThat(page.total()).isEqualTo(3002);
        assertThat(page.nextOffset() == null || page.text().contains("use offset")).isTrue();
        all.append(page.text()).append('\n');
        offset = page.nextOffset();
      }
      assertThat(all.toString().lines().filter(line -> line.contains("Row")).distinct())
          .hasSize(3000);
    }
  }

  @Test
  void theFirstPageHasAllThatIsOnScreen() {
    assertThat(ElementList.full(longTable(1500), ALL).text())
        .contains("\"Row 1500\"\n", "\"Row 1518\"\n", "\"Checkout\"");
  }

  @Test
  void findKeepsTheMatchesWithTheButtonsOfTheirRows() {
    assertThat(
            ElementList.full(
                    see(shop("Milk", "Eggs")),
                    new ElementList.Options("EGG", 0, null, new Redactor()))
                .text())
        .isEqualTo("[e5] text \"Eggs\"\n[e6] button \"Add\"");
  }

  @Test
  void boundsAreInImagePixels() {
    View view = see(android(button("OK", 300)));
    assertThat(
            ElementList.full(
                    view,
                    new ElementList.Options(
                        null, 0, CoordinateSpace.of(view.screen(), 1080, 2400), new Redactor()))
                .text())
        .isEqualTo("[e1] button \"OK\" @427,160,106,53");
  }

  @Test
  void anIdShowsOnlyWhereItHelps() {
    String button = "text=\"%s\" resource-id=\"%s\"";
    assertThat(
            lines(
                android(
                    view("Button", button.formatted("Pay", "pay"), 0, 0, 90, 90),
                    view("Button", button.formatted("Go", "a"), 0, 100, 90, 90),
                    view("Button", button.formatted("Go", "b c"), 0, 200, 90, 90))))
        .containsExactly(
            "[e1] button \"Pay\"", "[e2] button \"Go\" id=a", "[e3] button \"Go\" id=\"b c\"");
  }

  @Test
  void aLabelIsRedactedBeforeItIsShortenedAndStillWorksAsATarget() {
    Redactor redactor = new Redactor();
    redactor.add("correct-horse");
    View view = see(android(button("x".repeat(92) + " correct-horse " + "y".repeat(50), 0)));
    String line = ElementList.line(view, view.screen().elements().get(0), redactor::apply);
    String shown = line.substring(line.indexOf('"') + 1, line.length() - 1);
    assertThat(shown).endsWith(" ••• yyy…");
    assertThat(
            Finder.one(
                    view, new Target.Query(shown, null, null), Finder.Purpose.TAP, redactor::apply)
                .index())
        .isZero();
    assertThat(ElementList.full(view, new ElementList.Options("horse", 0, null, redactor)).total())
        .isZero();
  }

  @Test
  void changesNameWhatWentCameAndAltered() {
    String page =
        android(heading("Shop"), field("hint=\"Find\" text=\"%s\"", 2300), recycler("%s"));
    assertThat(
            changes(
                    page.formatted("", productRows("Milk", "Eggs", "Tea", "Oil")),
                    page.formatted("a", productRows("Eggs", "Tea", "Oil", "Jam")))
                .lines())
        .containsExactly(
            "- [e4] text \"Milk\"",
            "- [e5] button \"Add\"",
            "~ [e2] textfield \"Find\" value=\"a\"",
            "+ [e12] text \"Jam\"",
            "+ [e13] button \"Add\"");
    assertThat(changes(shop("Milk"), shop("Milk"))).isEmpty();
  }

  @Test
  void anotherScreenANewOrderOrManyChangesGiveTheFullList() {
    assertThat(changes(shop("Milk"), android(heading("Cart")))).isEqualTo("full");
    assertThat(changes(shop("Milk", "Eggs"), shop("Eggs", "Milk"))).isEqualTo("full");
    assertThat(changes(shop("Milk", "Eggs"), shop("Tea", "Jam"))).isEqualTo("full");
  }
}
