package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.screen.web.HtmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sources captured from real apps. They are not part of the project, so these may be skipped. */
class RealScreensGraphTest {
  private static final Path FOLDER = Path.of("../shared/screens");
  private static final Pattern TEXTS =
      Pattern.compile(" (text|content-desc|label|value|name)=\"([^\"]*)\"");

  private final Map<String, String> sources = new TreeMap<>();
  private final Map<String, Integer> nodes = new TreeMap<>();
  private final GraphEditor editor = new GraphEditor(new Graph(0));

  /** All go into one graph, which is harder than one for each app. */
  @BeforeEach
  void learn() throws IOException {
    assumeTrue(Files.isDirectory(FOLDER));
    for (String platform : List.of("android", "ios", "web")) {
      try (Stream<Path> files = Files.list(FOLDER.resolve(platform))) {
        for (Path file : files.filter(f -> !f.endsWith("degenerate-all-any.xml")).toList()) {
          sources.put(platform + "/" + file.getFileName(), Files.readString(file));
        }
      }
    }
    for (String name : sources.keySet()) {
      Screen screen = screen(name);
      nodes.put(name, editor.add(Signature.of(screen), ScreenName.choices(screen)).id());
    }
  }

  @Test
  void noTwoScreensShareANodeOrAName() {
    List<String> shared = new ArrayList<>();
    for (String name : sources.keySet()) {
      Signature seen = Signature.of(screen(name));
      nodes.forEach(
          (other, id) -> {
            if (editor.graph().node(id).orElseThrow().matches(seen) != name.equals(other)) {
              shared.add(name + " and " + other);
            }
          });
    }
    assertThat(shared).isEmpty();
    assertThat(editor.graph().nodes().stream().map(ScreenNode::name).distinct())
        .hasSize(sources.size())
        .hasSizeGreaterThan(30);
  }

  @Test
  void otherTextsAndRowsKeepTheNode() {
    assertThat(lost(name -> rewritten(screen(name), false))).isEmpty();
  }

  @Test
  void otherNumbersInTheSourceKeepTheNode() {
    Function<String, Screen> renumbered =
        name ->
            read(
                name,
                TEXTS
                    .matcher(sources.get(name))
                    .replaceAll(
                        text ->
                            Matcher.quoteReplacement(
                                text.group().replaceAll("(?<![#\\w])\\d+", "42"))));
    assertThat(lost(renumbered)).isEmpty();
  }

  @Test
  void fewerRowsOrNoneKeepTheNode() {
    assertThat(lost(name -> withRows(screen(name), index -> index % 2 == 0))).isEmpty();
    assertThat(lost(name -> withRows(screen(name), index -> false))).isEmpty();
  }

  /**
   * One settings page under another title is another page, but a form with one is the same form.
   */
  @Test
  void aTitleIsDataOnlyOnAScreenWithControlsOfItsOwn() {
    assertThat(lost(name -> rewritten(screen(name), true)))
        .contains("ios/settings-accessibility.xml", "android/dialog-not-responding.xml")
        .doesNotContain("android/signup-form.xml", "android/clock-alarms.xml");
  }

  private List<String> lost(Function<String, Screen> changed) {
    return sources.keySet().stream()
        .filter(
            name ->
                !editor
                    .graph()
                    .recognise(Signature.of(changed.apply(name)), SessionTracker.NOWHERE)
                    .map(ScreenNode::id)
                    .equals(Optional.of(nodes.get(name))))
        .toList();
  }

  /** Every text, value and row gets other words; the labels of fixed controls stay. */
  private static Screen rewritten(Screen screen, boolean titleToo) {
    ScreenZones anatomy = ScreenZones.of(screen);
    List<String> titles =
        titleToo || (screen.title().isEmpty() && !hasHeading(screen))
            ? List.of()
            : ScreenName.choices(screen);
    List<Element> elements = new ArrayList<>();
    for (Element e : screen.elements()) {
      boolean fixed =
          (e.role().isControl() && anatomy.zone(e) != Zone.ROW)
              || (e.role() == Role.HEADING && titles.contains(e.label()));
      elements.add(copy(e, e.index(), e.parent(), fixed ? e.label() : other(e.label())));
    }
    return with(screen, elements, titleToo ? other(screen.title()) : screen.title());
  }

  private static boolean hasHeading(Screen screen) {
    return screen.elements().stream().anyMatch(e -> e.role() == Role.HEADING);
  }

  private static Screen withRows(Screen screen, IntPredicate kept) {
    ScreenZones anatomy = ScreenZones.of(screen);
    Map<Integer, Integer> moved = new HashMap<>(Map.of(-1, -1));
    List<Element> elements = new ArrayList<>();
    for (Element e : screen.elements()) {
      if (moved.containsKey(e.parent()) && (anatomy.zone(e) != Zone.ROW || kept.test(e.index()))) {
        moved.put(e.index(), elements.size());
        elements.add(copy(e, elements.size(), moved.get(e.parent()), e.label()));
      }
    }
    return with(screen, elements, screen.title());
  }

  private static String other(String text) {
    return text.replaceAll("\\p{L}+", "zq$0x");
  }

  private static Element copy(Element e, int index, int parent, String label) {
    return new Element(
        index,
        parent,
        e.role(),
        label,
        e.id(),
        other(e.value()),
        e.states(),
        e.bounds(),
        e.touch(),
        e.place());
  }

  private static Screen with(Screen s, List<Element> elements, String title) {
    return new Screen(
        s.platform(), s.viewport(), elements, s.app(), s.url(), title, s.busy(), s.source());
  }

  private Screen screen(String name) {
    return read(name, sources.get(name));
  }

  private static Screen read(String name, String source) {
    return name.startsWith("web")
        ? HtmlReader.read(source, "http://127.0.0.1/", Rect.NONE)
        : AppReader.read(source);
  }
}
