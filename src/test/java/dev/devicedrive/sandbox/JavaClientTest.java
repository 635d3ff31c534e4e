package dev.devicedrive.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import io.appium.java_client.AppiumBy;
import io.appium.java_client.AppiumDriver;
import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.android.options.UiAutomator2Options;
import io.appium.java_client.ios.IOSDriver;
import io.appium.java_client.ios.options.XCUITestOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;

/** Appium's own client is the judge of whether the hub speaks WebDriver. */
class JavaClientTest {
  private final Sandbox sandbox =
      Sandbox.start(DefaultSandbox.options(DefaultSandbox.FULL_SCREENSHOTS), Time.SYSTEM);

  @AfterEach
  void stop() {
    sandbox.close();
  }

  @Test
  void signsInAndBuysOnAndroid() throws IOException {
    AndroidDriver driver =
        new AndroidDriver(hub(), new UiAutomator2Options().setUdid("sandbox-android"));
    driver.findElement(AppiumBy.accessibilityId("Email")).click();
    assertThat(driver.isKeyboardShown()).isTrue();
    driver.hideKeyboard();
    assertThat(driver.isKeyboardShown()).isFalse();

    buy(driver, "text", 1080);
  }

  @Test
  void signsInAndBuysOnIos() throws IOException {
    buy(new IOSDriver(hub(), new XCUITestOptions().setUdid("sandbox-ios")), "label", 1170);
  }

  private void buy(AppiumDriver driver, String label, int pixels) throws IOException {
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
    driver.findElement(AppiumBy.id("email")).sendKeys("ada@example.com");
    driver.findElement(AppiumBy.id("password")).sendKeys("open sesame");
    driver.findElement(AppiumBy.id("sign_in")).click();
    String add = "//*[@%s='Camp Stove']/following-sibling::*[@%s='Add']".formatted(label, label);
    driver.findElement(By.xpath(add)).click();
    driver.findElement(AppiumBy.id("cart")).click();
    driver.findElement(AppiumBy.id("checkout")).click();

    assertThat(driver.findElement(AppiumBy.id("paid")).getText()).startsWith("You paid $54.00");
    byte[] png = driver.getScreenshotAs(OutputType.BYTES);
    assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isEqualTo(pixels);
    driver.quit();
    assertThat(sandbox.log().of(Event.SessionEnded.class))
        .extracting(Event.SessionEnded::how)
        .containsExactly(Event.Ending.DELETED);
  }

  private URL hub() throws IOException {
    return URI.create(sandbox.baseUrl() + "/wd/hub").toURL();
  }
}
