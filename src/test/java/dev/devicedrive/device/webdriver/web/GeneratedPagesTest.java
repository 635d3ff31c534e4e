package dev.devicedrive.device.webdriver.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.web.WebPageSource;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Taps in real Chrome on generated pages of overlapping controls and texts. */
@Tag("backends")
class GeneratedPagesTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final List<String> KINDS =
      List.of(
          "<button id=%s style='%s'>%1$s</button>",
          "<div id=%s onclick=0 style='%s'>%1$s</div>",
          "<div id=%s style='cursor:pointer;%s'>%1$s</div>",
          "<div id=%s style='%s'>%1$s</div>");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void everyTapThatIsAllowedReachesItsTarget(int seed) {
    Random random = new Random(seed);
    StringBuilder page = new StringBuilder(seed % 2 == 0 ? Browser.HEAD : "<!doctype html>");
    page.append("<script>onclick = event => window.hit = event.target.id</script>");
    for (int i = 0; i < 16; i++) {
      String box =
          "position:absolute;background:#ccc;overflow:hidden;touch-action:manipulation;left:%dpx;top:%dpx;width:%dpx;height:%dpx;z-index:%d"
              .formatted(
                  random.nextInt(260),
                  random.nextInt(300),
                  30 + random.nextInt(110),
                  18 + random.nextInt(70),
                  random.nextInt(4));
      page.append(KINDS.get(random.nextInt(KINDS.size())).formatted("v" + i, box));
    }
    Screen screen = browser.openWhole(page.toString());
    List<Element> allowed =
        screen.elements().stream()
            .filter(it -> !it.is(State.COVERED) && WebPageSource.aim(screen, it).rival() < 0)
            .toList();
    assertThat(allowed).hasSizeGreaterThan(7);
    for (Element target : allowed) {
      browser.surface.tap(screen, target);
      String awaitHit =
          "return new Promise(function look(done) { window.hit ? done(hit) : setTimeout(look, 10, done) }).finally(() => hit = '')";
      assertThat(browser.script(awaitHit).asString()).isEqualTo(target.label());
    }
  }
}
