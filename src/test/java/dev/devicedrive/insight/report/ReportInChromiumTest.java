package dev.devicedrive.insight.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Chromedriver;
import dev.devicedrive.testing.ServerProcess;
import io.appium.java_client.AppiumDriver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.DesiredCapabilities;
import tools.jackson.core.type.TypeReference;

/** Opens reports from the disk in Chromium, as a phone 412 pixels wide. */
@Tag("backends")
class ReportInChromiumTest {
  private static final String MARKUP =
      "</title><img src=x onerror=\"document.title=1\"><u>&amp;</u>{{id}}";

  private static Chromedriver chromedriver;
  private static AppiumDriver browser;

  @TempDir private Path scratch;

  @BeforeAll
  static void openChromium() throws IOException {
    chromedriver = new Chromedriver();
    Map<String, Object> capabilities =
        Json.MAPPER.convertValue(Backends.chromedriverCapabilities(), new TypeReference<>() {});
    browser =
        new AppiumDriver(
            URI.create(chromedriver.url()).toURL(), new DesiredCapabilities(capabilities));
  }

  @AfterAll
  static void closeChromium() {
    try {
      browser.quit();
    } finally {
      chromedriver.close();
    }
  }

  @Test
  void aLabelHoldingMarkupShowsAsTextAndThePageFitsAPhone() {
    String label = "Hello, " + MARKUP;
    try (ServerProcess server = ServerProcess.in(scratch).start()) {
      server
          .call(
              "startSession",
              Map.of("udid", "sandbox-android", "url", "trailshop://settings", "intent", MARKUP))
          .ok();
      List<Map<String, String>> steps =
          List.of(
              Map.of("action", "type", "target", "Nickname", "text", MARKUP),
              Map.of("action", "expect", "target", label),
              Map.of("action", "tap", "target", MARKUP + "x".repeat(100)));
      assertThat(server.call("act", Map.of("steps", steps)).error()).isEqualTo("NOT_FOUND");
      String report =
          server.call("control", Map.of("status", "done", "reason", MARKUP)).ok().field("report");
      browser.get(Path.of(report).toUri().toString());
    }

    assertThat(browser.findElement(By.cssSelector("#step-3 .caption .words")).getText())
        .isEqualTo("Expect " + label);
    assertThat(browser.getTitle()).isEqualTo("Done: " + MARKUP);
    assertThat(browser.findElements(By.cssSelector("img, u, script"))).isEmpty();
    assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
        .isEqualTo(412L);
    assertThat(browser.findElement(By.tagName("ol")).getCssValue("display")).isEqualTo("grid");

    browser.findElement(By.cssSelector("#step-2 > button")).click();

    assertThat(browser.findElement(By.id("step-2-large")).getText()).contains("Before", "After");
  }

  @Test
  void embeddedAndLinkedPicturesAreBothPaintedButNoScriptRuns() throws IOException {
    Stored store = new Stored(scratch);
    SessionFolder session = store.session("large", Stored.DONE);
    Stored.start(session);
    session.writeScreenshot(1, Stored.png(45, 100, 0x0000ff));
    Stored.step(session, 2, "{'action':'wait'}", "{'ms':5}");
    session.writeScreenshot(
        2,
        Arrays.copyOf(Stored.png(45, 100, 0x00ff00), (int) ScreenshotSet.MOST_EMBEDDED_BYTES + 1));

    browser.get(store.reports().write(session).toUri().toString());

    assertThat(colour("#step-1 > button")).isEqualTo(0x0000ff);
    assertThat(colour("#step-2 > button")).isEqualTo(0x00ff00);
    assertThat(
            browser.executeScript(
                "const s = document.createElement('script'); s.text = 'window.ran = true';"
                    + " document.body.append(s); return window.ran === true"))
        .isEqualTo(false);
  }

  private static int colour(String selector) throws IOException {
    WebElement element = browser.findElement(By.cssSelector(selector));
    var image = ImageIO.read(new ByteArrayInputStream(element.getScreenshotAs(OutputType.BYTES)));
    return image.getRGB(image.getWidth() / 2, image.getHeight() / 2) & 0xffffff;
  }
}
