package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.find;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.productRows;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.row;
import static dev.devicedrive.screen.Synthetic.shop;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.refs.Refs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On synthetic sources. */
class RefsTest {
  private final Refs refs = new Refs(1);

  private View read(String source) {
    return refs.see(AppReader.read(source));
  }

  private static String ref(View view, String text, String near) {
    return view.ref(find(view, text, near));
  }

  private boolean keeps(String label, String before, String after) {
    String ref = ref(read(before), label, null);
    return read(after).element(ref).isPresent();
  }

  private static List<String> all(View view) {
    return view.screen().elements().stream().map(view::ref).toList();
  }

  @Test
  void numbersCarryOnFromWhereASessionLeftOff() {
    Refs resumed = new Refs(40);
    View view = resumed.see(AppReader.read(android(button("OK", 0))));
    assertThat(all(view)).containsExactly("e40");
    assertThat(resumed.next()).isEqualTo(41);
    assertThat(view.element("[e40]")).isPresent();
    assertThat(view.element("e4")).isEmpty();
    assertThat(view.element("e99999999999999")).isEmpty();
  }

  @Test
  void aTwinFollowsItsRowWhenOneAboveIsDeleted() {
    View before = read(shop("Milk", "Eggs", "Tea"));
    View after = read(shop("Eggs", "Tea"));
    assertThat(after.element(ref(before, "Add", "Milk"))).isEmpty();
    assertThat(ref(after, "Add", "Eggs")).isEqualTo(ref(before, "Add", "Eggs"));
    assertThat(ref(read(shop("Tea")), "Add", null)).isEqualTo(ref(before, "Add", "Tea"));
  }

  @Test
  void aRecycledRowGetsNewRefsAndTheOldOnesReturnWithTheirRows() {
    View top = read(shop("Item 1", "Item 2"));
    View down = read(shop("Item 3", "Item 4"));
    assertThat(down.element(ref(top, "Add", "Item 1"))).isEmpty();
    assertThat(all(read(shop("Item 1", "Item 2")))).isEqualTo(all(top));
  }

  @Test
  void theOnlyRowIsNotTakenForTheOneThatReplacesIt() {
    assertThat(keeps("Add", shop("Milk"), shop("Eggs"))).isFalse();
    assertThat(keeps("Add", shop("Order 1"), shop("Order 2"))).isFalse();
    assertThat(keeps("Add", shop("9:00 AM"), shop("9:30 AM"))).isFalse();
    assertThat(
            keeps(
                "Add",
                android(heading("Cart"), productRows("Milk")),
                android(heading("Cart"), productRows("Eggs"))))
        .isFalse();
    assertThat(
            keeps(
                "Add",
                android(heading("Cart"), row(100, button("Add", 100), text("Milk", 100))),
                android(heading("Cart"), row(100, button("Add", 100), text("Eggs", 100)))))
        .isFalse();
  }

  @Test
  void aButtonWhoseRowIsCutOffIsNotTakenForAnother() {
    String cut = row(0, button("Add", 100));
    View before = read(android(heading("Shop"), recycler(cut, productRows("Milk", "Eggs"))));
    View after = read(android(heading("Shop"), recycler(cut, productRows("Tea", "Rice"))));
    assertThat(after.element(before.ref(before.screen().elements().get(2)))).isEmpty();
  }

  @Test
  void rowsThatNothingTellsApartLoseTheirRefsWhenOneGoes() {
    View before = read(shop("Milk", "Milk"));
    assertThat(all(read(shop("Milk", "Milk")))).isEqualTo(all(before));
    View after = read(shop("Milk"));
    assertThat(all(before)).doesNotContain(ref(after, "Add", null));
  }

  @Test
  void theSameButtonOnAnotherScreenIsAnotherElement() {
    String next = button("Next", 900);
    assertThat(keeps("Next", android(heading("Name"), next), android(heading("Address"), next)))
        .isFalse();
    assertThat(
            keeps(
                "Next",
                android(heading("Step 1 of 3"), next),
                android(heading("Step 2 of 3"), next)))
        .isFalse();
    assertThat(keeps("Next", android(text("Welcome", 0), next), android(text("Pay now?", 0), next)))
        .isFalse();
    assertThat(
            keeps(
                "Next",
                android(heading("Join"), field("hint=\"Name\"", 200), next),
                android(heading("Join"), field("hint=\"Card\"", 200), next)))
        .isFalse();
  }

  @Test
  void anotherProductsPageIsNotTheOneVisitedBefore() {
    String page =
        android(
            heading("Details"),
            text("%s", 100),
            view("View", "content-desc=\"Share\" clickable=\"true\"", 0, 300, 90, 90),
            text("Free delivery", 400),
            button("Buy", 900));
    String buy = ref(read(page.formatted("Milk")), "Buy", null);
    read(shop("Milk", "Eggs"));
    assertThat(read(page.formatted("Eggs")).element(buy)).isEmpty();
  }

  @Test
  void theOkOfOneAlertIsNotThatOfTheNext() {
    String page =
        ios(
            xcui("StaticText", named("Files"), 0, 0, 99, 44),
            xcui(
                "Alert",
                named("Delete %s?"),
                60,
                350,
                280,
                160,
                xcui("Button", named("OK"), 60, 460, 280, 44)));
    assertThat(keeps("OK", page.replace("%s", "file 1"), page.replace("%s", "file 2"))).isFalse();
  }

  @Test
  void aScreenHasItsRefsAgainAfterADialog() {
    View before = read(shop("Milk", "Eggs"));
    read(android(text("Added", 0), button("OK", 100)));
    assertThat(all(read(shop("Milk", "Eggs")))).isEqualTo(all(before));
  }

  @Test
  void aButtonKeepsItsRefAsACounterChanges() {
    String plus = button("+", 200);
    assertThat(keeps("+", android(text("1 item", 0), plus), android(text("2 items", 0), plus)))
        .isTrue();
    assertThat(keeps("+", android(heading("Count: 9"), plus), android(heading("Count: 10"), plus)))
        .isTrue();
    assertThat(keeps("Add", shop("Quantity: 1"), shop("Quantity: 2"))).isTrue();
    assertThat(
            keeps(
                "+",
                android(heading("Go"), plus, text("Idle", 400)),
                android(heading("Go"), plus, text("Saved", 400))))
        .isTrue();
  }

  @Test
  void aTwinKeepsItsRefAsTheAmountsOfItsRowChange() {
    String cart =
        android(
            recycler(
                row(100, text("Milk", 100), text("%s", 100), button("+", 100)),
                row(200, text("Eggs", 200), text("1 × $3.00", 200), button("+", 200))));
    View before = read(cart.formatted("1 × $2.50"));
    assertThat(ref(read(cart.formatted("2 × $5.00")), "+", "Milk"))
        .isEqualTo(ref(before, "+", "Milk"));
  }

  @Test
  void fieldsKeepTheirRefsAsTheyAreTypedInAndMove() {
    View empty = read(android(field("hint=\"Name\"", 500), field("", 600), field("", 700)));
    View typed =
        read(android(field("text=\"Ada\"", 100), field("text=\"1\"", 200), field("", 300)));
    assertThat(all(typed)).isEqualTo(all(empty));
  }

  @Test
  void unlabelledBoxesKeepTheirRefsAsOneIsTicked() {
    String boxes =
        android(
            view("CheckBox", "checked=\"%s\"", 0, 0, 90, 90),
            view("CheckBox", "", 0, 100, 90, 90),
            text("%d left", 300));
    View before = read(boxes.formatted(false, 2));
    assertThat(all(read(boxes.formatted(true, 1))))
        .startsWith(all(before).get(0), all(before).get(1));
  }
}
