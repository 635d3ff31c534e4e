package dev.devicedrive.screen.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.signature.ScreenName;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Entities;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class WebReadersTest {
  private static final String FORM =
      """
      <title>Join</title><h1>Join <a href=#j title=Anchor>¶</a></h1>
      <p>Read the <a href=/terms>terms</a> first.</p><p hidden>Gone</p>
      <label for=e>Email</label><input id=e value=a@example.com>
      <label>Key <input type=password value=hunter2></label>
      <select name=size><option>S<option selected>M</select><input type=checkbox checked>
      <a href=# aria-expanded=false>Menu</a><ul><li><a href=/x>Folded</a></ul>
      <dialog open><button disabled>Go</button></dialog>
      """;
  private static final String RESULT =
      """
      {"url":"https://u:p@shop.example:8443/a","viewport":[412,915],"title":"T",
       "places":[{"tag":"html","parent":-1,"owner":-1,"position":1,"edge":"document"},
         {"tag":"input","parent":0,"owner":0,"position":2,"anchor":["name","a\\"], *"]}],
       "items":[{"role":"password","label":"Key","value":"hunter2","states":["focused","odd"],
         "box":[1,2,3,4],"touch":[2,3],"parent":0,"place":1}]}
      """;

  private static Screen read(String html) {
    return HtmlReader.read(html, "https://shop.example/", Rect.NONE);
  }

  private static Screen fromScript(JsonNode result) {
    return new PageScriptResult(result).screen(false, () -> "");
  }

  @Test
  void htmlAloneGivesRolesLabelsAndStates() {
    assertThat(Outline.of(read(FORM)))
        .containsExactly(
            "heading 'Join'",
            "  link 'Anchor'",
            "text 'Read the terms first.'",
            "link 'terms'",
            "textfield 'Email' value='a@example.com'",
            "password 'Key' value='•••'",
            "select id=size value='M'",
            "checkbox checked",
            "link 'Menu'",
            "dialog",
            "  button 'Go' disabled");
  }

  @Test
  void storedSourcesHidePasswordsAndSecretsAndKeepTheirMarkup() {
    Redactor redactor = new Redactor();
    redactor.add("div");
    redactor.add("a<b&c-secret");
    Screen screen = read(FORM + "<div title='a<b&c-secret'>a&#60;b&amp;c-secret</div>");
    assertThat(
            List.of(
                screen.source().stored(redactor::apply),
                screen.source().storedInFull(redactor::apply).orElseThrow()))
        .allSatisfy(
            stored ->
                assertThat(stored)
                    .contains("<div title=\"•••\">•••</div>")
                    .doesNotContain("hunter2"));
  }

  @Test
  void aTamperedResultCannotShowAPasswordOrWidenASelector() {
    Screen screen = fromScript(Json.tree(RESULT));
    assertThat(Outline.of(screen)).containsExactly("password 'Key' value='•••' focused");
    assertThat(screen.app()).isEqualTo("https://shop.example:8443");
    assertThat(screen.source().selectors(screen.elements().get(0)))
        .containsExactly(new Selector("css selector", ":root > input:nth-child(2)"));
  }

  @Test
  void anAnswerThatIsNoReadingIsAFailureAndNotAnEmptyScreen() {
    assertThatThrownBy(() -> fromScript(Json.tree("[]"))).isInstanceOf(Failure.class);
  }

  @Provide
  Arbitrary<String> labels() {
    return Arbitraries.of("a", "\"", "'", "\\", "<", "&", "]", "#", "👋", "שלום", "你", "a\nb", "1")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "4", tries = 200)
  void anyLabelOrIdSurvivesListingAndSelecting(@ForAll("labels") String label) {
    String escaped = Entities.escape(label);
    String html = "<button>Other</button><button id=\"" + escaped + "\">" + escaped + "</button>";
    Screen screen = read(html);
    Element button = screen.elements().get(1);
    assertThat(button.label()).isEqualTo(label.replace('\n', ' '));
    assertThat(Jsoup.parse(html).select(screen.source().selectors(button).get(0).value()))
        .extracting(org.jsoup.nodes.Element::id)
        .containsExactly(label);
  }

  @Property(seed = "4", tries = 200)
  void noMutationOfHtmlCrashesTheReader(
      @ForAll @IntRange(max = 250) int at,
      @ForAll @IntRange(max = 60) int cut,
      @ForAll("labels") String insert) {
    assertSound(read(FORM.substring(0, at) + insert + FORM.substring(at + cut)));
  }

  @Provide
  Arbitrary<String> junk() {
    return Arbitraries.of("null", "-7", "1", "1e99", "\"x\"", "[]", "[[],{}]", "{\"a\":1}", "true");
  }

  @Property(seed = "4", tries = 300)
  void noValueInAResultCrashesTheReader(
      @ForAll @IntRange(max = 40) int field, @ForAll("junk") String junk) {
    JsonNode result = Json.MAPPER.readTree(RESULT);
    ObjectNode part = (ObjectNode) result.at(field % 2 == 0 ? "/items/0" : "/places/1");
    List<String> names = List.copyOf(part.propertyNames());
    part.set(names.get(field / 2 % names.size()), Json.MAPPER.readTree(junk));
    assertSound(fromScript(result));
  }

  @Test
  void markupOfAnyDepthIsReadWithoutOverflowingTheStack() {
    assertSound(read("<button>Top</button>" + "<div><a href=/>x".repeat(5000)));
  }

  @Test
  void aTamperedResultOfAnyDepthIsReadWithoutOverflowingTheStack() {
    ObjectNode result = Json.MAPPER.readTree(RESULT).asObject();
    for (int place = 2; place <= 50_000; place++) {
      result.withArrayProperty("places").addObject().put("tag", "div").put("parent", place - 1);
    }
    result.withObject("/items/0").put("place", 50_000);

    Screen screen = fromScript(result);

    assertThat(new Refs(1).see(screen).ref(screen.elements().get(0))).isEqualTo("e1");
    assertThat(ScreenName.of(screen)).isEqualTo("T");
  }

  private static void assertSound(Screen screen) {
    assertThat(screen.source().stored(UnaryOperator.identity())).startsWith("<");
    for (Element element : screen.elements()) {
      assertThat(element.parent()).isBetween(-1, element.index() - 1);
      assertThat(screen.source().selectors(element)).hasSizeLessThan(2);
    }
  }
}
