package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.find;
import static dev.devicedrive.screen.Synthetic.see;
import static dev.devicedrive.screen.Synthetic.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code near} on synthetic sources that have no rows. */
class NearByLayoutTest {
  private static final List<String> NAMES = List.of("Ann", "Bob", "Cy");

  @ParameterizedTest
  @CsvSource({"10,320", "0,40", "20,90"})
  void aCaptionGoesWithTheNearestControlOverOrUnderIt(int near, int far) {
    for (String frame : List.of("", name("People", 0, 0) + name("Three in all", 0, 2300))) {
      assertEachNamesItsOwn(see(android(frame, stack(false, near, far))));
      assertEachNamesItsOwn(see(android(frame, stack(true, near, far))));
    }
  }

  @Test
  void withEqualGapsTheEndsOfTheStackDecide() {
    assertEachNamesItsOwn(see(android(stack(false, 20, 20))));
    assertEachNamesItsOwn(see(android(stack(true, 20, 20))));
  }

  @Test
  void aNameThatCouldBeEitherControlsIsAmbiguous() {
    View view = see(android(name("Zoe", 0, 220), stack(true, 20, 20)));
    assertThat(near(view, "Bob")).hasSize(2);
    assertThat(near(see(android(stack(false, 90, 10))), "Bob")).hasSize(2);
  }

  @Test
  void anEndThatMayHaveScrolledAwayDecidesNothing() {
    View view =
        see(
            android(
                view(
                    "ScrollView", "scrollable=\"true\"", 0, 300, 1080, 1000, stack(true, 20, 20))));
    assertThat(near(view, "Ann")).hasSize(2);
  }

  @Test
  void theCaptionOfAControlThatHasScrolledAwayNamesNoOther() {
    assertThat(near(see(android(name("Zoe", 0, 0), stack(true, 10, 240))), "Zoe")).isEmpty();
  }

  @Test
  void theOrderOfTheSourceDoesNotMatter() {
    assertEachNamesItsOwn(
        see(
            android(
                name("Cy", 0, 1110),
                name("Ann", 0, 210),
                name("Bob", 0, 660),
                delete(0, 100),
                delete(0, 550),
                delete(0, 1000))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void inAGridACaptionGoesWithTheControlOfItsColumn(boolean lineByLine) {
    List<String> names = List.of("Ann", "Bob", "Cy", "Dee");
    String[] parts = new String[8];
    for (int i = 0; i < 4; i++) {
      int x = i % 2 * 500;
      int y = 100 + i / 2 * 400;
      int at = lineByLine ? i / 2 * 4 + i % 2 : i * 2;
      parts[at] = delete(x, y);
      parts[at + (lineByLine ? 2 : 1)] = name(names.get(i), x, y + 110);
    }
    View view = see(android(parts));
    for (int i = 0; i < 4; i++) {
      assertThat(find(view, "Delete", names.get(i)).bounds())
          .isEqualTo(new Rect(i % 2 * 500, 100 + i / 2 * 400, 200, 100));
    }
  }

  @Test
  void onOneLineANameGoesWithTheControlBesideIt() {
    View view =
        see(
            android(
                delete(0, 100), name("Ann", 205, 120), delete(600, 100), name("Bob", 805, 120)));
    assertThat(find(view, "Delete", "Ann").bounds().x()).isZero();
    assertThat(find(view, "Delete", "Bob").bounds().x()).isEqualTo(600);
  }

  @Test
  void controlsWithOtherLabelsAreNotPickedByOrderEither() {
    String source =
        IntStream.range(0, 7)
            .mapToObj(i -> control("Play " + i, 0, i * 320) + name("Song " + i, 0, i * 320 + 105))
            .collect(Collectors.joining());
    assertThat(Finder.all(see(android(source)), new Target.Query(null, Role.BUTTON, "Song 2")))
        .extracting(Element::label)
        .contains("Play 2");
  }

  @Test
  void aRefStaysWithItsCaptionWhenTheControlAboveGoes() {
    Refs refs = new Refs(1);
    View before = refs.see(AppReader.read(android(stack(true, 10, 320))));
    View after =
        refs.see(
            AppReader.read(
                android(delete(0, 300), name("Bob", 0, 410), delete(0, 790), name("Cy", 0, 900))));
    assertThat(after.element(before.ref(find(before, "Delete", "Ann")))).isEmpty();
    assertThat(after.ref(find(after, "Delete", "Bob")))
        .isEqualTo(before.ref(find(before, "Delete", "Bob")));
  }

  private static void assertEachNamesItsOwn(View view) {
    List<Element> buttons = Finder.all(view, new Target.Query("Delete", null, null));
    for (int i = 0; i < NAMES.size(); i++) {
      assertThat(near(view, NAMES.get(i))).as(NAMES.get(i)).containsExactly(buttons.get(i));
      assertThat(Finder.describe(view, buttons.get(i)))
          .contains(new Target.Query("Delete", null, NAMES.get(i)));
    }
  }

  private static List<Element> near(View view, String name) {
    return Finder.all(view, new Target.Query("Delete", null, name));
  }

  /** Each name is {@code own} away from its button, and {@code other} from the next one. */
  private static String stack(boolean namesUnder, int own, int other) {
    StringBuilder views = new StringBuilder();
    int y = 300;
    for (String name : NAMES) {
      views.append(
          namesUnder
              ? delete(0, y) + name(name, 0, y + 100 + own)
              : name(name, 0, y) + delete(0, y + 60 + own));
      y += 160 + own + other;
    }
    return views.toString();
  }

  private static String name(String text, int x, int y) {
    return view("TextView", Synthetic.attribute("text", text), x, y, 200, 60);
  }

  private static String delete(int x, int y) {
    return control("Delete", x, y);
  }

  private static String control(String label, int x, int y) {
    return view(
        "Button", Synthetic.attribute("text", label) + " clickable=\"true\"", x, y, 200, 100);
  }
}
