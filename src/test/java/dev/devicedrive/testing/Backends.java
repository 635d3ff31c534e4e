package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds the real programs that {@code .ci/backends} installs. A missing one fails the test, so that
 * a green run cannot hide a skipped one. {@link AppiumServer}, {@link SeleniumGrid} and {@link
 * StaticSite} start them.
 */
public final class Backends {
  private static final Settings SETTINGS = Settings.ofProcess();

  private Backends() {}

  public static Path chromium() {
    return program("google-chrome", "chromium", "chromium-browser");
  }

  public static Path chromedriver() {
    return program("chromedriver");
  }

  public static Path node() {
    return program("node");
  }

  /** The pinned Node, for programs that need a newer one than the machine may have. */
  public static Path pinnedNode() {
    return installed("node").resolve("node_modules/node/bin/node");
  }

  /** The npm package: serve it whole and open {@code examples/vanillajs/} or another example. */
  public static Path todoMvc() {
    return nodeModules().resolve("todomvc");
  }

  /** Holds {@code webdriverio}; a script finds it through a link named {@code node_modules}. */
  public static Path nodeModules() {
    return installed("web").resolve("node_modules");
  }

  /** The script of Playwright's MCP server, for {@link #node}. */
  public static Path playwrightMcp() {
    return nodeModules().resolve("@playwright/mcp/cli.js");
  }

  /** Flags that keep Chromium headless and off the network. */
  public static List<String> chromiumFlags() {
    String flags =
        "--headless=new --disable-gpu --disable-quic --no-first-run --disable-sync"
            + " --disable-background-networking --disable-component-update --disable-dev-shm-usage";
    boolean root = "root".equals(System.getProperty("user.name"));
    return List.of((root ? flags + " --no-sandbox" : flags).split(" "));
  }

  /** Capabilities for chromedriver alone: Chromium as a 412x915 phone. */
  public static ObjectNode chromedriverCapabilities() {
    ObjectNode capabilities = Json.object().put("browserName", "chrome");
    ObjectNode options = capabilities.putObject("goog:chromeOptions");
    options.put("binary", chromium().toString());
    ArrayNode flags = options.putArray("args");
    chromiumFlags().forEach(flags::add);
    options
        .putObject("mobileEmulation")
        .putObject("deviceMetrics")
        .put("width", 412)
        .put("height", 915)
        .put("pixelRatio", 2.625)
        .put("touch", true)
        .put("mobile", true);
    return capabilities;
  }

  /** Capabilities for the same phone through Appium's Chromium driver. */
  public static ObjectNode appiumChromiumCapabilities() {
    return chromedriverCapabilities()
        .put("platformName", "linux")
        .put("appium:automationName", "Chromium")
        .put("appium:executable", chromedriver().toString())
        .put("appium:autodownloadEnabled", false);
  }

  /** Capabilities for Appium's fake driver, whose one screen is the given XML file. */
  public static ObjectNode appiumFakeCapabilities(Path app) {
    return Json.object()
        .put("platformName", "Fake")
        .put("appium:automationName", "Fake")
        .put("appium:app", app.toAbsolutePath().toString());
  }

  /** The folder of one part that {@code .ci/backends} installs. */
  public static Path installed(String part) {
    Path cache =
        SETTINGS.get("XDG_CACHE_HOME").map(Path::of).orElse(SETTINGS.home().resolve(".cache"));
    Path folder =
        SETTINGS
            .get("DEVICE_DRIVE_BACKENDS")
            .map(Path::of)
            .orElse(cache.resolve("device-drive-backends"))
            .resolve(part)
            .toAbsolutePath();
    if (!Files.exists(folder.resolve(".pins"))) {
      throw new AssertionError(folder + " is not installed. Run .ci/backends.");
    }
    return folder;
  }

  private static Path program(String... names) {
    for (String name : names) {
      Optional<Path> found = SETTINGS.program(name);
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new AssertionError(
        String.join(" or ", names) + " is not on PATH. Install it, as .ci/run does.");
  }
}
