package dev.devicedrive.screen.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.refs.Refs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The HTML reader on pages captured from real sites, where those are at hand. */
class RealScreensWebTest {
  private static final Path CAPTURES = Path.of("../shared/screens/web");
  private static final String CONTROLS =
      "a[href], button, select, textarea, summary, input:not([type=hidden])";
  private static final String CLOSED = "[hidden], .dropdown-menu, .modal[aria-hidden=true]";

  private final List<String> sources = new ArrayList<>();

  @BeforeEach
  void load() throws IOException {
    assumeTrue(Files.isDirectory(CAPTURES), "No captures beside this checkout");
    try (Stream<Path> files = Files.list(CAPTURES)) {
      for (Path file : files.toList()) {
        sources.add(Files.readString(file));
      }
    }
    assertThat(sources).isNotEmpty();
  }

  @Test
  void everyVisibleControlIsListedWithASelectorThatFindsOnlyIt() {
    for (String html : sources) {
      Screen screen = HtmlReader.read(html, "", Rect.NONE);
      Document page = Jsoup.parse(html);
      List<org.jsoup.nodes.Element> found = new ArrayList<>();
      for (Element element : screen.elements()) {
        for (Selector selector : screen.source().selectors(element)) {
          var matches = page.select(selector.value());
          assertThat(matches).as(selector.value()).hasSize(1);
          assertThat(matches.get(0).normalName()).isEqualTo(element.place().kind());
          found.add(matches.get(0));
        }
      }
      assertThat(found)
          .doesNotHaveDuplicates()
          .containsAll(
              page.select(CONTROLS).stream()
                  .filter(control -> control.closest(CLOSED) == null)
                  .toList());
    }
  }

  @Test
  void theListTakesUnderATwentiethOfTheSourcesTokens() {
    Encoding tokens = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);
    for (String html : sources) {
      View view = new Refs(1).see(HtmlReader.read(html, "", Rect.NONE));
      ElementList.Page page =
          ElementList.full(view, new ElementList.Options(null, 0, null, new Redactor()));
      assertThat(page.nextOffset()).isNull();
      String list = page.text();
      assertThat(tokens.countTokens(list)).isLessThan(tokens.countTokens(html) / 20);
    }
  }
}
