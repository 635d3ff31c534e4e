package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.ALL;
import static dev.devicedrive.screen.Synthetic.PLAIN;
import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.find;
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

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Seeded, on synthetic sources. */
class ScreenPropertiesTest {
  private static final List<String> DEBRIS =
      List.of(
          "<",
          ">",
          "\"",
          "'",
          "&",
          "&#0;",
          "&#xD83D;",
          "&#9999999;",
          "/>",
          "</a>",
          "<a>",
          "<!--",
          "<![CDATA[",
          "<!DOCTYPE",
          "\0",
          "-",
          "99999999999",
          "=",
          " ",
          ":",
          "$",
          "é");

  @Provide
  Arbitrary<String> labels() {
    return Arbitraries.of(
            "'",
            "\"",
            "\n",
            "\t",
            " ",
            "\\",
            "<",
            "&",
            "]",
            "·",
            "…",
            "😀",
            "👩‍👧",
            "שלום",
            "مرحبا",
            "\u202e",
            "\u2028",
            "設定",
            "a",
            "Z",
            "7",
            "%s",
            "x".repeat(60))
        .list()
        .ofMinSize(1)
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces).strip())
        .filter(label -> !label.isEmpty());
  }

  @Property(seed = "4", tries = 300)
  void anyLabelSurvivesListingAndSelecting(
      @ForAll("labels") String label, @ForAll boolean onAndroid) {
    String source =
        onAndroid
            ? android(button("Other", 0), button(label, 100))
            : ios(
                xcui("Button", named("Other"), 0, 0, 99, 44),
                xcui("Button", named(label), 0, 100, 99, 44));
    View view = see(source);
    String[] lines = ElementList.full(view, ALL).text().split("\\R", -1);
    assertThat(lines).hasSize(2);
    Element element =
        find(
            view, Json.parse(lines[1].substring("[e2] button ".length())).orElseThrow().asString());
    assertThat(element.label()).isEqualTo(label);
    List<Selector> selectors = view.screen().source().selectors(element);
    assertThat(selectors.isEmpty()).isEqualTo(label.length() > 200);
    for (Selector selector : selectors) {
      assertThat(new Dom(source).find(selector))
          .extracting(Dom.Node::frame)
          .containsExactly(element.bounds());
    }
  }

  @Property(seed = "8", tries = 1500)
  void noMutationOfASourceCrashesTheReader(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder source = new StringBuilder(sample(random));
    for (int edits = 1 + random.nextInt(6); edits > 0 && !source.isEmpty(); edits--) {
      int at = random.nextInt(source.length());
      int end = Math.min(source.length(), at + random.nextInt(120));
      switch (random.nextInt(3)) {
        case 0 -> source.delete(at, end);
        case 1 -> source.insert(random.nextInt(source.length()), source.substring(at, end));
        default -> source.insert(at, DEBRIS.get(random.nextInt(DEBRIS.size())));
      }
    }
    try {
      use(sample(new Random(seed)), AppReader.read(source.toString()));
    } catch (Failure refused) {
      assertThat(refused.code()).isEqualTo(ErrorCode.UPSTREAM_ERROR);
    }
  }

  private static String sample(Random random) {
    return random.nextBoolean()
        ? android(
            heading("Shop 9:41"),
            field("text=\"pw\" password=\"true\"", 100),
            recycler(productRows("Milk", "Eggs")))
        : ios(
            xcui(
                "Table",
                "",
                0,
                0,
                402,
                874,
                xcui(
                    "Cell",
                    named("Wi-Fi"),
                    0,
                    900,
                    402,
                    44,
                    xcui("Switch", named("Wi-Fi"), 0, 0, 50, 30))),
            xcui(
                "Alert",
                named("Sure?"),
                60,
                350,
                280,
                160,
                xcui("Button", named("OK"), 60, 460, 280, 44)),
            xcui("Keyboard", "", 0, 583, 402, 291));
  }

  private static void use(String original, Screen screen) {
    Refs refs = new Refs(1);
    View before = refs.see(AppReader.read(original));
    View view = refs.see(screen);
    ElementList.Options options =
        new ElementList.Options(null, 0, CoordinateSpace.of(screen, 1080, 2400), new Redactor());
    assertThat(ElementList.full(view, options).text().lines()).hasSameSizeAs(screen.elements());
    ElementList.changes(before, view, options);
    assertThat(Fingerprints.still(screen, screen)).isTrue();
    assertThat(screen.source().stored(PLAIN)).isNotEmpty();
    for (Element element : screen.elements()) {
      assertThat(view.element(view.ref(element))).contains(element);
      screen.source().selectors(element);
      Finder.describe(view, element);
    }
  }

  @Property(seed = "15", tries = 150)
  void aRefNeverComesToNameAnotherRowsButton(@ForAll long seed, @ForAll boolean recycled) {
    Random random = new Random(seed);
    List<String> names =
        IntStream.range(0, 12)
            .mapToObj(i -> "Item " + i)
            .collect(Collectors.toCollection(ArrayList::new));
    Refs refs = new Refs(1);
    Map<String, String> rowOfRef = new HashMap<>();
    for (int step = 0; step < 10; step++) {
      switch (random.nextInt(4)) {
        case 0 -> names.remove(random.nextInt(names.size()));
        case 1 -> Collections.shuffle(names, random);
        default -> Collections.rotate(names, random.nextInt(5) - 2);
      }
      String[] shown = names.stream().limit(1 + random.nextInt(4)).toArray(String[]::new);
      View view =
          refs.see(
              AppReader.read(
                  recycled ? shop(shown) : android(heading("Shop"), productRows(shown))));
      for (String name : shown) {
        assertThat(rowOfRef.computeIfAbsent(view.ref(find(view, "Add", name)), ref -> name))
            .isEqualTo(name);
      }
    }
  }
}
