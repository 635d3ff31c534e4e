package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.attribute;
import static dev.devicedrive.screen.Synthetic.find;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.row;
import static dev.devicedrive.screen.Synthetic.see;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.rows.Rows;
import dev.devicedrive.screen.web.HtmlReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On synthetic sources, whose columns are 300 wide. */
class ColumnsTest {
  private static String cells(String type, String attributes, int y, String... labels) {
    return IntStream.range(0, labels.length)
        .filter(i -> !labels[i].isEmpty())
        .mapToObj(i -> view(type, attribute("text", labels[i]) + attributes, 300 * i, y, 300, 100))
        .collect(Collectors.joining());
  }

  private static String texts(int y, String... labels) {
    return cells("TextView", "", y, labels);
  }

  private static String headings(int y, String... labels) {
    return cells("TextView", " heading=\"true\"", y, labels);
  }

  private static String buttons(int y, String... labels) {
    return cells("Button", " clickable=\"true\"", y, labels);
  }

  private static List<Integer> columnsNear(View view, String near) {
    return Finder.all(view, new Target.Query("Choose", null, near)).stream()
        .map(element -> element.bounds().x() / 300)
        .toList();
  }

  @Test
  void aHeaderNamesTheControlOfItsOwnColumn() {
    String names = texts(100, "Basic", "Plus", "Pro");
    String prices = texts(200, "$5", "$7", "$9");
    String choices = buttons(300, "Choose", "Choose", "Choose");
    for (String source :
        List.of(
            android(heading("Plans"), names, prices, choices),
            android(row(100, names), row(200, prices), row(300, choices)),
            android(recycler(row(100, names), row(300, choices))),
            android(headings(100, "Basic", "Plus", "Pro"), choices))) {
      View view = see(source);
      assertThat(columnsNear(view, "Basic")).as(source).containsExactly(0);
      assertThat(columnsNear(view, "Plus")).as(source).containsExactly(1);
      assertThat(columnsNear(view, "Pro")).as(source).containsExactly(2);
      assertThat(columnsNear(view, "Plans")).isEmpty();
      Element pro = find(view, "Choose", "Pro");
      assertThat(Finder.describe(view, pro)).contains(new Target.Query("Choose", null, "Pro"));
      assertThat(
              ElementList.full(view, new ElementList.Options("Pro", 0, null, new Redactor()))
                  .text())
          .containsOnlyOnce("Choose")
          .contains("[" + view.ref(pro) + "]");
    }
  }

  @Test
  void aColumnWithoutTheControlDoesNotBorrowItsNeighbours() {
    for (String source :
        List.of(
            android(texts(100, "Basic", "Plus", "Pro"), buttons(200, "Choose", "Choose")),
            android(texts(100, "Basic", "Pro"), buttons(200, "Choose", "Contact us")),
            android(headings(100, "Basic", "Pro"), buttons(200, "Choose")))) {
      assertThat(columnsNear(see(source), "Pro")).as(source).isEmpty();
      assertThat(columnsNear(see(source), "Basic")).as(source).containsExactly(0);
    }
  }

  @Test
  void aHeaderNamesItsControlsUpToTheNextHeader() {
    String choices = texts(100, "Basic", "Pro") + buttons(200, "Choose", "Choose");
    String more = buttons(400, "Choose", "Choose");
    assertThat(columnsNear(see(android(choices, more)), "Pro")).containsExactly(1, 1);
    View grid = see(android(choices, texts(300, "Team", "Firm"), more));
    assertThat(find(grid, "Choose", "Pro").touch()).isEqualTo(new Point(450, 250));
    assertThat(find(grid, "Choose", "Firm").touch()).isEqualTo(new Point(450, 450));
  }

  @Test
  void aTableWithoutLayoutIsRefused() {
    String html = "<table><tr><th>Basic<th>Pro<tr><td><button>Choose</button><td><button>Choose";
    View view = new Refs(1).see(HtmlReader.read(html, "", Rect.NONE));
    assertThat(columnsNear(view, "Pro")).isEmpty();
    Element last = view.screen().elements().get(view.screen().elements().size() - 1);
    assertThat(Rows.text(view.screen(), last)).isEmpty();
  }

  @Test
  void aCardsNameNeedNotStandOverItsControl() {
    String milk = texts(100, "Milk", "In stock") + buttons(200, "Details", "Choose");
    String eggs = texts(300, "Eggs", "Few left") + buttons(400, "Details", "Choose");
    for (String source :
        List.of(
            android(recycler(row(100, milk))),
            android(row(100, milk), row(300, eggs)),
            android(texts(100, "Milk", "$5"), buttons(200, "Details", "Choose")),
            android(
                texts(100, "Milk"),
                buttons(200, "", "Choose"),
                texts(100, "", "", "Eggs"),
                buttons(200, "", "", "Choose")))) {
      assertThat(columnsNear(see(source), "Milk")).as(source).containsExactly(1);
    }
  }

  @Test
  void aCaptionStaysWithTheControlUnderIt() {
    String pin = texts(100, "PIN", "Expiry") + view("Spinner", "", 0, 200, 600, 100);
    String choices = buttons(400, "Choose", "Choose");
    View view = see(android(pin, texts(300, "Basic"), choices));
    assertThat(columnsNear(view, "PIN")).isEmpty();
    assertThat(columnsNear(view, "Expiry")).isEmpty();
    assertThat(columnsNear(view, "Basic")).containsExactly(0);
    View table = see(android(texts(100, "Basic", "Pro"), buttons(200, "Try", "Call"), choices));
    assertThat(columnsNear(table, "Pro")).containsExactly(1);
  }

  @Test
  void aCaptionOverSeveralFieldsNamesTheFirst() {
    String first = view("EditText", "", 0, 200, 300, 100);
    View view = see(android(text("Code", 100), first, view("EditText", "", 300, 200, 300, 100)));
    assertThat(Finder.all(view, new Target.Query(null, Role.TEXTFIELD, "Code")))
        .containsExactly(view.screen().elements().get(1));
  }
}
