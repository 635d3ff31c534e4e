package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.SeleniumGrid.Relay;
import java.net.URI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("backends")
class BackendsTest {
  @Test
  void twoGridNodesOfferTheSlotsOfOneAppium() {
    try (AppiumServer appium = AppiumServer.start();
        SeleniumGrid grid =
            SeleniumGrid.hub(
                new Relay(appium.url(), slot("a")), new Relay(appium.url(), slot("b")))) {
      assertThat(appium.sessions()).isEmpty();
      assertThat(grid.status().findValuesAsString("appium:udid"))
          .containsExactlyInAnyOrder("a", "b");
    }
  }

  @Test
  void thePackagesForTheWebAreInstalled() throws Exception {
    try (StaticSite site = StaticSite.ofFolder(Backends.todoMvc())) {
      assertThat(URI.create(site.url("/examples/vanillajs/")).toURL().openStream())
          .asString(UTF_8)
          .contains("What needs to be done?");
    }
    assertThat(Backends.playwrightMcp()).isRegularFile();
    assertThat(Backends.nodeModules().resolve("webdriverio")).isDirectory();
  }

  private static JsonNode slot(String udid) {
    return Json.object().put("platformName", "Fake").put("appium:udid", udid);
  }
}
