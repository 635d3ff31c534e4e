package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.TodoMvcFlow;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The graph of a site, and goTo across it, in real Chrome. */
@Tag("backends")
class ChromeGraphTest {
  private static final String MENU =
      "<meta name=viewport content='width=device-width'><nav><a href='/'>Home</a> <a href='/about'>About</a></nav>";
  private static final String BUY = "<p>In stock</p><button>Add to basket</button>";

  private static StaticSite site;
  private static GraphClient agent;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site =
        StaticSite.ofPages(
            Map.of(
                "/",
                page(
                    "Home",
                    "<a href=/shop>Shop</a> <a href=/find>Find</a> <a href=/moody>News</a>"),
                "/about",
                page(
                    "About us", "<div style='height:4000px'></div><a href=/team>Meet the team</a>"),
                "/team",
                page("Team", "<p>Three people</p>"),
                "/shop",
                page("Shop", "<ul><li><a href=/p/tent>Tent</a><li><a href=/p/map>Map</a></ul>"),
                "/p/tent",
                page("Tent", BUY),
                "/p/map",
                page("Map", BUY),
                "/find",
                page(
                    "Find",
                    "<form action=/results><input name=q aria-label=Words><button>Go</button></form>"),
                "/results",
                page(
                    "",
                    "<a href=/team></a><script>const q = new URLSearchParams(location.search).get('q').toUpperCase();"
                        + "document.title = document.querySelector('h1').textContent = 'Results for ' + q;"
                        + "document.querySelector('main a').textContent = 'Ask about ' + q</script>"),
                "/moody",
                page(
                    "News",
                    "<button onclick=\"location = sessionStorage.seen ? '/shop' : '/team'; sessionStorage.seen = 1\">Team</button>")));
    agent =
        new GraphClient(ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start());
    agent.server().call("startSession", TodoMvcFlow.onChrome(site.url("/"))).ok();
  }

  @BeforeEach
  void startAfresh() {
    agent.act("{'action':'openUrl','text':'%s'}".formatted(site.url("/about"))).ok();
    agent.tracker("Home");
    agent.forget();
  }

  @AfterAll
  static void stop() {
    agent.end();
    agent.server().close();
    site.close();
  }

  @Test
  void goToCrossesTheSiteAndAllProductsAreOneScreen() {
    agent.tracker("About", "Meet the team", "Home", "Shop", "Tent", "<", "Map", "Home");
    assertThat(agent.screens()).containsExactly("Home", "About us", "Team", "Shop", "Tent");
    assertThat(agent.graph().path("appId").asString() + "/").isEqualTo(site.url("/"));
    assertThat(agent.follow(agent.goTo("Team")).list()).contains("Three people");
    agent.goTo("Shop").ok();
    agent.tracker("Map");
    assertThat(agent.goTo("Tent").ok().list()).contains("heading \"Tent\"");
  }

  @Test
  void anEdgeThatLeadsElsewhereStopsTheRouteAndIsCorrected() {
    agent.tracker("Shop", "Home", "News", "Team", "Home");
    ToolResult reply = agent.goTo("Team");
    assertThat(reply.error()).isEqualTo("EXPECTATION_FAILED");
    assertThat(reply.field("message")).contains("hop 2 of 2", "led to \"Shop\"");
    assertThat(reply.list()).contains("heading \"Shop\"");
    assertThat(agent.edges()).contains("News > Team > Shop *").doesNotContain("News > Team > Team");
  }

  @Test
  void typedTextIsNotKeptWhereThePageEchoesIt() {
    for (String words : List.of("purple walrus", "quokka")) {
      agent.tracker("Find");
      agent.type("Words", words);
      agent.tracker("Go", "Ask about " + words, "Home");
    }
    assertThat(agent.edges())
        .containsExactlyInAnyOrder(
            "Home > Find > Find",
            "Find > Go > Results for ••• *",
            "Results for ••• > Ask about ••• > Team *",
            "Team > Home > Home");
    assertThat(StoredText.of(agent.files().get(0).toPath()))
        .doesNotContainIgnoringCase("purple", "walrus", "quokka");
  }

  private static String page(String title, String body) {
    return "<!doctype html><title>%s - Acme</title>%s<main><h1>%s</h1>%s</main>"
        .formatted(title, MENU, title, body);
  }
}
