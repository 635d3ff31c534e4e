package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.PLAIN;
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
import static dev.devicedrive.screen.Synthetic.see;
import static dev.devicedrive.screen.Synthetic.shop;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.rows.Rows;
import dev.devicedrive.screen.web.HtmlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** On synthetic sources. */
class FinderTest {
  private static Failure failure(View view, Target target) {
    return catchThrowableOfType(
        Failure.class, () -> Finder.one(view, target, Finder.Purpose.TAP, PLAIN));
  }

  private static List<String> labels(View view, String text) {
    return Finder.all(view, new Target.Query(text, null, null)).stream()
        .map(Element::label)
        .toList();
  }

  @Test
  void textMatchesExactlyThenLooselyThenAsAPartAndNeverAsASubstring() {
    View view =
        see(
            android(
                button("Save", 0),
                button("SAVE", 100),
                button("Wi‑Fi\u00a0calls", 200),
                button("Sound · Loud", 300),
                button("a.*", 400)));
    assertThat(labels(view, "Save")).containsExactly("Save");
    assertThat(labels(view, "save")).containsExactly("Save", "SAVE");
    assertThat(labels(view, "wi-fi calls")).hasSize(1);
    assertThat(labels(view, "Loud")).containsExactly("Sound · Loud");
    assertThat(labels(view, "a.*")).containsExactly("a.*");
    assertThat(labels(view, "Sav")).isEmpty();
    assertThat(labels(view, "")).isEmpty();
  }

  @Test
  void anAndroidIdMatchesWithOrWithoutItsPackage() {
    View view =
        see(android(view("Button", "text=\"Pay\" resource-id=\"com.shop:id/go\"", 0, 0, 90, 90)));
    assertThat(labels(view, "go")).isEqualTo(labels(view, "com.shop:id/go")).containsExactly("Pay");
  }

  @Test
  void aControlWinsOverAHeadingEvenInCapitals() {
    assertThat(find(see(android(heading("Sign in"), button("Sign in", 200))), "Sign in").role())
        .isEqualTo(Role.BUTTON);
    assertThat(find(see(android(heading("Sign in"), button("SIGN IN", 200))), "Sign in").role())
        .isEqualTo(Role.BUTTON);
  }

  @Test
  void typingFindsTheFieldByItsLabelOrItsCaption() {
    View view =
        see(
            android(
                button("Search", 0),
                field("hint=\"Search\"", 100),
                text("City", 200),
                field("", 300),
                text("Zip", 400),
                field("", 500)));
    Map.of("Search", 100, "City", 300, "Zip", 500)
        .forEach(
            (text, y) ->
                assertThat(
                        Finder.one(
                                view,
                                new Target.Query(text, null, null),
                                Finder.Purpose.TYPE,
                                PLAIN)
                            .bounds()
                            .y())
                    .isEqualTo(y));
  }

  @Test
  void aReachableElementWinsOverACoveredOne() {
    String delete = xcui("Button", named("Delete"), 60, 460, 280, 44);
    View view = see(ios(delete, xcui("Alert", named("Sure?"), 60, 350, 280, 160, delete)));
    assertThat(find(view, "Delete").index()).isEqualTo(2);
    assertThat(Finder.at(view, new Point(99, 470)).orElseThrow().index()).isEqualTo(2);
    assertThat(Finder.at(view, new Point(1, 1))).isEmpty();
  }

  @Test
  void twinsAreAmbiguousAndComeWithTheirRows() {
    Failure failure = failure(see(shop("Milk", "Eggs")), new Target.Query("Add", null, null));
    assertThat(failure.code()).isEqualTo(ErrorCode.AMBIGUOUS);
    assertThat(failure.toJson().get("candidates"))
        .isEqualTo(
            Json.tree(
                List.of("[e4] button \"Add\" near \"Milk\"", "[e6] button \"Add\" near \"Eggs\"")));
  }

  @Test
  void aMissNamesTheNearestLabelsAndAGoneRefIsStale() {
    View view = see(shop("Milk", "Eggs"));
    Failure miss = failure(view, new Target.Query("Mlk", null, null));
    assertThat(miss.code()).isEqualTo(ErrorCode.NOT_FOUND);
    assertThat(miss.toJson().get("nearest")).isEqualTo(Json.tree(List.of("Milk")));
    assertThat(failure(view, new Target.Ref("e99")).code()).isEqualTo(ErrorCode.STALE_REF);
  }

  @Test
  void nearPrefersAWholeTextAndNeverTakesANumberForALongerOne() {
    View view = see(shop("Oat milk", "Milk", "Item 12", "Green tea"));
    assertThat(find(view, "Add", "Milk").bounds().y()).isEqualTo(200);
    assertThat(find(view, "Add", "tea").bounds().y()).isEqualTo(400);
    assertThat(failure(view, new Target.Query("Add", null, "Item 1")).code())
        .isEqualTo(ErrorCode.NOT_FOUND);
  }

  @Test
  void aRowWithoutTheButtonDoesNotBorrowItsNeighbours() {
    String soldOut = row(900, text("Eggs", 900), text("Sold out", 900));
    for (String source :
        List.of(
            android(recycler(productRows("Milk"), soldOut)),
            android(productRows("Milk"), soldOut),
            android(productRows("Milk", "Tea"), soldOut),
            android(
                view("View", "", 0, 0, 1080, 999, productRows("Milk"), soldOut),
                view("View", "", 0, 999, 1080, 999, productRows("Tea"))),
            android(text("Eggs", 0), text("Milk", 100), button("Add", 100)))) {
      Failure failure = failure(see(source), new Target.Query("Add", null, "Eggs"));
      assertThat(failure).as(source).isNotNull();
      assertThat(failure.code()).isEqualTo(ErrorCode.NOT_FOUND);
    }
  }

  @Test
  void aFlatTreeHasRowsByGeometry() {
    View view =
        see(android(text("Milk", 0), text("Eggs", 100), button("Add", 0), button("Add", 100)));
    assertThat(find(view, "Add", "Eggs").bounds().y()).isEqualTo(100);
    assertThat(Rows.text(view.screen(), find(view, "Add", "Milk"))).isEqualTo("Milk");
  }

  @Test
  void webRowsAreFoundByTheirAncestry() {
    SourceNode list = new SourceNode(new SourceNode(null, "body"), "ul");
    List<Element> elements = new ArrayList<>();
    for (String todo : List.of("Buy milk", "Walk dog")) {
      SourceNode item = new SourceNode(new SourceNode(list, "li"), "div");
      for (Role role : List.of(Role.CHECKBOX, Role.TEXT)) {
        elements.add(
            new Element(
                elements.size(),
                -1,
                role,
                role == Role.TEXT ? todo : "",
                "",
                "",
                Set.of(),
                Rect.NONE,
                new Point(0, 0),
                new SourceNode(item, "x")));
      }
    }
    View view =
        new Refs(1).see(new Screen(Platform.WEB, Rect.NONE, elements, "", "", "", false, null));
    Target.Query query = new Target.Query(null, Role.CHECKBOX, "Walk dog");
    assertThat(Finder.all(view, query)).containsExactly(elements.get(2));
    assertThat(Finder.describe(view, elements.get(2))).contains(query);
  }

  @Test
  void aPieceOfAWordNamesNoRow() {
    Map.of(
            "Joanna", "Ann", "Annabel", "Ann", "Иванов", "Иван", "Thuận", "Thu", "रामा", "राम",
            "김민수", "김민", "商品１２", "商品１")
        .forEach(
            (name, piece) ->
                assertThat(Finder.all(see(shop("Bob", name)), new Target.Query("Add", null, piece)))
                    .as(name)
                    .isEmpty());
    assertThat(find(see(shop("Joanna", "Ann's list")), "Add", "ann").bounds().y()).isEqualTo(200);
  }

  @Test
  void inAScriptWithoutSpacesAPieceNamesItsRow() {
    Map.of("有机牛奶一箱", "牛奶", "アイスコーヒーセット", "コーヒー", "นมสดเย็น", "สด", "新款iPhone手机", "iPhone")
        .forEach(
            (name, piece) ->
                assertThat(find(see(shop("Bob", name)), "Add", piece).bounds().y()).isEqualTo(200));
  }

  private static String nearOf(View view, String label) {
    return Finder.describe(view, find(view, label)).map(Target.Query::near).orElse("");
  }

  private static View item(String html) {
    return new Refs(1).see(HtmlReader.read("<ul><li>" + html + "</ul>", "", Rect.NONE));
  }

  @Test
  void theControlOfTheOnlyRowIsDescribedByThatRow() {
    for (String name : List.of("Bob", "Order 7", "#1001", "ann42@example.com")) {
      assertThat(nearOf(see(shop(name)), "Add")).isEqualTo(name);
    }
    String clickable =
        view(
            "LinearLayout",
            "clickable=\"true\"",
            0,
            100,
            1080,
            100,
            text("Bob", 100),
            text("Online", 100),
            button("Delete", 100));
    assertThat(nearOf(see(android(recycler(clickable))), "Delete")).isEqualTo("Bob");
    assertThat(nearOf(see(android(recycler(clickable))), "Bob")).isEmpty();
    String leading = row(100, button("Delete", 100), text("Bob", 100));
    assertThat(nearOf(see(android(recycler(leading))), "Delete")).isEqualTo("Bob");
    assertThat(nearOf(item("<p>10:42</p><a href=/b>Bob</a> <a href=/d>Delete</a>"), "Delete"))
        .isEqualTo("Bob");
  }

  @Test
  void aDescriptionLeavesOutValuesAndARowThatTheLabelNames() {
    for (String value : List.of("3 items", "$5.00", "10:42")) {
      assertThat(nearOf(see(shop(value)), "Add")).as(value).isEmpty();
    }
    assertThat(nearOf(see(shop("Total: $5")), "Add")).isEqualTo("Total");
    assertThat(nearOf(see(shop("Inbox (12)")), "Add")).isEqualTo("Inbox");
    assertThat(nearOf(item("<a href=/s>Settings</a>"), "Settings")).isEmpty();
    assertThat(nearOf(item("<a href=/w>Wi-Fi</a><p>Connected</p>"), "Wi-Fi")).isEmpty();
    assertThat(nearOf(item("<p>Bob</p><button>Delete Bob</button>"), "Delete Bob")).isEmpty();
    assertThat(nearOf(see(android(productRows("Welcome"))), "Add")).isEmpty();
  }

  @Test
  void aDescriptionIsTheSimplestQueryThatIsSure() {
    View view =
        see(android(button("Wi-Fi · On", 0), recycler(productRows("Milk", "Eggs", "Tea", "Tea"))));
    assertThat(Finder.describe(view, find(view, "Wi-Fi")))
        .contains(new Target.Query("Wi-Fi", null, null));
    assertThat(Finder.describe(view, find(view, "Add", "Eggs")))
        .contains(new Target.Query("Add", null, "Eggs"));
    assertThat(Finder.describe(view, view.screen().elements().get(9))).isEmpty();
  }
}
