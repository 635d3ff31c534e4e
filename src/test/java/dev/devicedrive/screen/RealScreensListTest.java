package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.ALL;
import static dev.devicedrive.screen.Synthetic.PLAIN;
import static dev.devicedrive.screen.Synthetic.find;
import static dev.devicedrive.screen.Synthetic.lines;
import static dev.devicedrive.screen.Synthetic.see;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sources captured from real apps. They are not part of the project, so these may be skipped. */
class RealScreensListTest {
  private static final Path FOLDER = Path.of("../shared/screens");
  private static final String FAILED_READ = "ios/degenerate-all-any.xml";

  /** Not section headers, nor the dead arrow that iOS draws in a cell. */
  private static final String CONTROLS =
      "//*[@clickable='true' or @checkable='true' or contains(@class,'EditText')]"
          + " | //*[@visible='true'][contains('Button Cell Link Switch TextField SecureTextField"
          + " SearchField Slider', substring-after(@type,'XCUIElementType'))]"
          + "[not(contains(@traits,'Header') or (@name='chevron' and @enabled='false'))]";

  private final Map<String, String> sources = new TreeMap<>();

  @BeforeEach
  void load() throws IOException {
    assumeTrue(Files.isDirectory(FOLDER));
    for (String platform : List.of("android", "ios")) {
      try (Stream<Path> files = Files.list(FOLDER.resolve(platform))) {
        for (Path file : files.toList()) {
          sources.put(platform + "/" + file.getFileName(), Files.readString(file));
        }
      }
    }
    sources.remove(FAILED_READ);
    assertThat(sources).hasSizeGreaterThan(30);
  }

  @Test
  void everyVisibleControlHasARef() {
    sources.forEach(
        (name, source) -> {
          List<Element> controls =
              AppReader.read(source).elements().stream()
                  .filter(
                      e -> e.role().isControl() && !e.is(State.OFFSCREEN) && !e.is(State.COVERED))
                  .toList();
          for (Dom.Node node : new Dom(source).xpath(CONTROLS)) {
            assertThat(controls)
                .as("%s: %s at %s", name, node.xml().getTagName(), node.frame())
                .anyMatch(control -> standsFor(control, node));
          }
        });
  }

  /** It has the node's frame, or lies in it and fills much of it, or is the row of that knob. */
  private static boolean standsFor(Element control, Dom.Node node) {
    Rect frame = node.frame();
    long common = frame.intersection(control.bounds()).area();
    return frame.contains(control.touch())
        ? common * 4 >= Math.max(frame.area(), control.bounds().area())
            || control.role() == Role.SWITCH
        : frame.equals(control.bounds());
  }

  @Test
  void everySelectorFindsExactlyItsElement() {
    int controls = 0;
    int reached = 0;
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Screen screen = AppReader.read(source.getValue());
      Dom dom = new Dom(source.getValue());
      for (Element element : screen.elements()) {
        List<Selector> selectors = screen.source().selectors(element);
        for (Selector selector : selectors) {
          List<Dom.Node> found = dom.find(selector);
          assertThat(found).as("%s: %s", source.getKey(), selector).hasSize(1);
          assertThat(isNodeOf(element, found.get(0)))
              .as("%s: %s", source.getKey(), selector)
              .isTrue();
        }
        assertThat(element.role().takesText() && selectors.isEmpty()).isFalse();
        controls += element.role().isControl() ? 1 : 0;
        reached += element.role().isControl() && !selectors.isEmpty() ? 1 : 0;
      }
    }
    assertThat(reached).isGreaterThan(controls * 95 / 100);
  }

  private static boolean isNodeOf(Element element, Dom.Node node) {
    if (element.role() == Role.SWITCH && node.xml().getTagName().endsWith("Switch")) {
      return element.is(State.OFFSCREEN)
          ? element.label().contains(node.get("label"))
          : node.frame().contains(element.touch());
    }
    // iOS gives no true frame to what is inside an off-screen cell.
    return node.frame().equals(element.bounds())
        || (element.is(State.OFFSCREEN) && element.label().equals(node.get("label")));
  }

  @Test
  void theListsTakeAtMostSixPercentOfTheTokens() {
    Encoding o200k = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);
    long raw = sources.values().stream().mapToLong(o200k::countTokens).sum();
    long listed =
        sources.values().stream()
            .mapToLong(s -> o200k.countTokens(ElementList.full(see(s), ALL).text()))
            .sum();
    System.out.printf("Element lists: %d of the sources' %d tokens%n", listed, raw);
    assertThat(listed).isLessThanOrEqualTo(raw * 6 / 100);
  }

  @Test
  void aDescriptionFindsItsControlAgainAndNearlyAllHaveOne() {
    int controls = 0;
    int described = 0;
    for (String source : sources.values()) {
      View view = see(source);
      View again = see(source);
      for (Element element : view.screen().elements()) {
        Optional<Target.Query> query = Finder.describe(view, element);
        query.ifPresent(
            it ->
                assertThat(Finder.one(again, it, Finder.Purpose.READ, PLAIN).index())
                    .isEqualTo(element.index()));
        controls += element.role().isControl() ? 1 : 0;
        described += element.role().isControl() && query.isPresent() ? 1 : 0;
      }
    }
    assertThat(described).isGreaterThan(controls * 95 / 100);
  }

  @Test
  void noControlKeepsItsRefOnAnotherScreen() {
    Map<String, Screen> screens = new TreeMap<>();
    sources.forEach((name, source) -> screens.put(name, AppReader.read(source)));
    screens.forEach(
        (first, a) ->
            screens.forEach(
                (second, b) -> {
                  Refs refs = new Refs(1);
                  boolean same = refs.see(a).isSameScreenAs(refs.see(b));
                  // These two are one screen of one app, built twice.
                  boolean twins =
                      first.matches(".*(hidden-pages|tab-bar).*")
                          && second.matches(".*(hidden-pages|tab-bar).*");
                  assertThat(same)
                      .as("%s, %s", first, second)
                      .isEqualTo(first.equals(second) || twins);
                }));
  }

  @Test
  void aSourceIsStoredAsItCameApartFromItsPasswords() {
    String plain = sources.get("android/settings-top.xml");
    assertThat(AppReader.read(plain).source().stored(PLAIN)).isEqualTo(plain);
    String form = sources.get("android/signup-form.xml");
    String stored = AppReader.read(form).source().stored(PLAIN);
    assertThat(form).contains("password1");
    assertThat(stored).doesNotContain("password1");
    assertThat(lines(stored)).isEqualTo(lines(form));
  }

  @Test
  void aReadWithOnlyUntypedNodesIsAFailure() throws IOException {
    String source = Files.readString(FOLDER.resolve(FAILED_READ));
    assertThatThrownBy(() -> AppReader.read(source))
        .isInstanceOfSatisfying(
            Failure.class, f -> assertThat(f.code()).isEqualTo(ErrorCode.UPSTREAM_ERROR));
  }

  @Test
  void reactNativeWrappersFoldAwayAndItsButtonStays() {
    assertThat(lines(sources.get("ios/theapp-rn-login.xml")))
        .containsExactly(
            "[e1] button \"The App\"",
            "[e2] text \"Login\"",
            "[e3] textfield \"username\" value=\"alice\"",
            "[e4] password \"password\" value=\"•••\"",
            "[e5] button \"loginBtn\"");
    assertThat(find(see(sources.get("android/theapp-rn-login.xml")), "loginBtn").role())
        .isEqualTo(Role.BUTTON);
  }

  @Test
  void aRowWideSwitchIsTouchedOnItsKnob() {
    String source = sources.get("ios/swiftui-toggles.xml");
    View view = see(source);
    Element toggle = find(view, "Read 10 pages");
    Rect knob = new Rect(307, 495, 63, 29);
    assertThat(toggle.touch()).isEqualTo(knob.centre());
    Selector selector = view.screen().source().selectors(toggle).get(0);
    assertThat(new Dom(source).find(selector)).extracting(Dom.Node::frame).containsExactly(knob);
  }

  @Test
  void visibleRowsOfAnInvisibleListShowAndHiddenPagesDoNot() {
    assertThat(find(see(sources.get("ios/swiftui-form-datepicker.xml")), "Show paywall").states())
        .isEmpty();
    assertThat(lines(sources.get("ios/swiftui-hidden-pages.xml")))
        .noneMatch(line -> line.contains("Reset data"));
  }

  @Test
  void rowsBeyondTheFoldAreOffscreenOnTheirOwnSide() {
    View view = see(sources.get("ios/settings-long-zh.xml"));
    assertThat(find(view, "股市").states()).containsExactly(State.OFFSCREEN);
    assertThat(find(view, "股市").bounds().y()).isGreaterThan(896);
    assertThat(find(view, "飞行模式").bounds().y()).isLessThan(48);
    assertThat(find(view, "通用").states()).isEmpty();
  }

  @Test
  void aDialogSmallerThanTheScreenKeepsTheScreensCoordinates() {
    Screen screen = AppReader.read(sources.get("android/dialog-not-responding.xml"));
    assertThat(screen.elements().get(0).role()).isEqualTo(Role.DIALOG);
    assertThat(CoordinateSpace.of(screen, 1080, 2220).toDriver(311.5, 640))
        .isEqualTo(new Point(540, 1110));
  }

  @Test
  void rowsAndCaptionsTellTwinsApart() {
    View alarms = see(sources.get("android/clock-alarms.xml"));
    assertThat(find(alarms, "onoff", "9:00 AM").bounds().y()).isEqualTo(828);
    View form = see(sources.get("android/signup-form.xml"));
    Target caption = new Target.Query("Confirm Password", null, null);
    assertThat(Finder.one(form, caption, Finder.Purpose.TYPE, PLAIN).bounds().y()).isEqualTo(902);
    assertThat(find(see(sources.get("ios/settings-keyboards-switches.xml")), "Keyboards").label())
        .isEqualTo("Keyboards · 3");
  }
}
