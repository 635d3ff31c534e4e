package dev.devicedrive.browser;

import static dev.devicedrive.testing.TodoMvcFlow.REACT;
import static dev.devicedrive.testing.TodoMvcFlow.VANILLA;
import static dev.devicedrive.testing.TodoMvcFlow.onChrome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.AppiumServer;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TodoMvcFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** One whole job over stdio on a real page, within its budget of calls and tokens. */
@Tag("backends")
class TodoMvcTest {
  private static StaticSite site;
  private static ServerProcess chrome;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site = StaticSite.ofFolder(Backends.todoMvc());
    chrome = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start();
  }

  @AfterAll
  static void stop() {
    chrome.close();
    site.close();
  }

  @Test
  void chromeTakesSevenCallsAnd1200Tokens() throws IOException {
    assertDone(chrome, TodoMvcFlow.stepByStep(chrome, onChrome(site.url(VANILLA))), 7, 1200);
  }

  @Test
  void batchedItTakesThreeCallsAnd700Tokens() throws IOException {
    assertDone(chrome, TodoMvcFlow.batched(chrome, onChrome(site.url(VANILLA))), 3, 700);
  }

  @Test
  void reactSeesWhatIsTyped() throws IOException {
    assertDone(chrome, TodoMvcFlow.stepByStep(chrome, onChrome(site.url(REACT))), 7, 1200);
  }

  @Test
  void realAppiumKeepsTheSameBudgetsAndIsLeftWithNoSession(@TempDir Path scratch)
      throws IOException {
    ObjectNode start = Json.object().put("url", site.url(VANILLA));
    start.set("capabilities", Backends.appiumChromiumCapabilities());
    try (AppiumServer appium = AppiumServer.start();
        ServerProcess server =
            ServerProcess.in(scratch)
                .env("DEVICE_DRIVE_PROVIDERS", "webdriver")
                .env("DEVICE_DRIVE_WEBDRIVER_URL", appium.url())
                .start()) {
      assertDone(server, TodoMvcFlow.stepByStep(server, start), 7, 1200);
      assertDone(server, TodoMvcFlow.batched(server, start), 3, 700);
      assertThat(appium.sessions()).isEmpty();
    }
  }

  /** Judges by the page's own DOM as it was last stored, and not only by the replies. */
  private static void assertDone(ServerProcess server, TodoMvcFlow flow, int calls, int tokens)
      throws IOException {
    assertThat(flow.replies()).hasSize(calls);
    assertThat(flow.tokens()).as("tokens of %s", flow.replies()).isLessThanOrEqualTo(tokens);
    assertThat(flow.lastStep().list()).contains("link \"Active\" selected");
    Path folder = server.workspace().resolve(flow.replies().get(0).field("sessionDir"));
    try (Stream<Path> files = Files.list(folder)) {
      Path last =
          files
              .filter(it -> it.toString().endsWith(".full.xml"))
              .max(Path::compareTo)
              .orElseThrow();
      Document page = Jsoup.parse(last);
      assertThat(page.select("#todo-list label").eachText())
          .containsExactly("Buy milk", "Write report");
      assertThat(page.select("#todo-count").text()).isEqualTo("2 items left");
    }
  }
}
