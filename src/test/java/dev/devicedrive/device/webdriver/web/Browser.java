package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.Outline;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Chromedriver;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StaticSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/** One real Chrome as a phone for a class of tests, with a site whose pages the tests write. */
final class Browser implements BeforeAllCallback, AfterAllCallback {
  static final String HEAD =
      "<!doctype html><meta name=viewport content='width=device-width,initial-scale=1'>";

  final Map<String, String> pages = new ConcurrentHashMap<>();
  StaticSite site;
  Wire wire;
  WebSurface surface;
  private Chromedriver driver;

  @Override
  public void beforeAll(ExtensionContext context) {
    site = StaticSite.ofPages(pages);
    driver = new Chromedriver();
    Http http = new Http(new Settings(Map.of(), Path.of("")), Time.SYSTEM);
    wire =
        new Hub(http, HttpUrl.get(driver.url()), null)
            .create(Backends.chromedriverCapabilities().put("unhandledPromptBehavior", "ignore"))
            .wire();
    surface = new WebSurface(wire, Time.SYSTEM, true, false);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    try {
      wire.delete();
    } finally {
      driver.close();
      site.close();
    }
  }

  /** Opens a page made for phones with this body. */
  Screen open(String body) {
    return openWhole(HEAD + body);
  }

  Screen openWhole(String html) {
    String path = "/page" + pages.size();
    pages.put(path, html);
    surface.openUrl(surface.read(), site.url(path));
    return surface.read();
  }

  /** The same browser through a hub that passes on every command that has no later rule. */
  WebSurface behind(MockHub hub) {
    hub.on("GET .*", command -> MockHub.value(wire.get(command.route().substring(4))));
    hub.on(
        "POST .*",
        command -> MockHub.value(wire.post(command.route().substring(5), command.body())));
    Http http = new Http(new Settings(Map.of(), Path.of("")), Time.SYSTEM);
    HttpUrl url = HttpUrl.get(hub.environment().get("DEVICE_DRIVE_WEBDRIVER_URL"));
    return new WebSurface(new Hub(http, url, null).session("s"), Time.SYSTEM, true, false);
  }

  List<String> lines() {
    return Outline.of(surface.read());
  }

  void tap(String name) {
    Screen screen = surface.read();
    surface.tap(screen, named(screen, name));
  }

  void type(String name, String text) {
    Screen screen = surface.read();
    surface.type(screen, named(screen, name), text, false);
  }

  JsonNode script(String script) {
    return wire.query(PageScript.PATH, Wire.script(script));
  }

  /** Reads until the screen passes, as the session's loop would. */
  Screen await(Predicate<Screen> wanted) {
    Deadline deadline = Deadline.after(Time.SYSTEM, Duration.ofSeconds(20));
    Screen screen = surface.read();
    while (!wanted.test(screen)) {
      if (deadline.passed()) {
        throw new AssertionError("Never arrived; at " + screen.url() + " " + Outline.of(screen));
      }
      screen = surface.read();
    }
    return screen;
  }

  Screen awaitTitle(String title) {
    return await(screen -> screen.title().equals(title));
  }

  static Element named(Screen screen, String name) {
    return screen.elements().stream()
        .filter(element -> element.label().equals(name) || element.id().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + " in " + Outline.of(screen)));
  }
}
