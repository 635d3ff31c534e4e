package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A row far below the fold of a captured iOS list. */
class RealScreensTapTest extends OnMockHub {
  private static final Path CAPTURE = Path.of("../shared/screens/ios/settings-long-zh.xml");
  private static final String TAP_STOCKS = "{'action':'tap','target':'股市'}";
  private static final Pattern TOP = Pattern.compile(" y=\"(-?\\d+)\"");

  private String source;

  @BeforeEach
  void showTheList() {
    assumeTrue(Files.exists(CAPTURE), "the captures are not at hand");
    source = StoredText.of(CAPTURE);
    hub.shows(source);
    start("iOS");
  }

  @Test
  void itIsNotTappedWhileScrollingBringsItNoNearer() {
    assertThat(act(TAP_STOCKS).error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions()).containsExactly("POST /actions");
    assertThat(hub.commands("POST /actions").get(0).body().findValues("y"))
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void itIsTappedOnceAfterScrollingHasBroughtItIn() {
    AtomicInteger scrolled = new AtomicInteger();
    hub.on(
        "POST /actions",
        command -> {
          var ends = command.body().findValues("y").stream().map(JsonNode::asInt).toList();
          hub.shows(scrolledBy(scrolled.addAndGet(ends.get(0) - ends.get(1))));
          return MockHub.value(null);
        });
    act(TAP_STOCKS).ok();
    assertThat(hub.actions())
        .endsWith("POST /element/7/click")
        .containsOnlyOnce("POST /element/7/click");
    assertThat(hub.commands("POST /element").get(0).body().get("value").asString()).contains("股市");
    assertThat(1543 - scrolled.get()).isBetween(0, 850);
  }

  /** The capture with everything inside its table moved up. */
  private String scrolledBy(int distance) {
    int from = source.indexOf('>', source.indexOf("<XCUIElementTypeTable"));
    int to = source.indexOf("</XCUIElementTypeTable>");
    Matcher tops =
        TOP.matcher(source.substring(from, to).replace("visible=\"false\"", "visible=\"true\""));
    String rows =
        tops.replaceAll(top -> " y=\"" + (Integer.parseInt(top.group(1)) - distance) + "\"");
    return source.substring(0, from) + rows + source.substring(to);
  }
}
