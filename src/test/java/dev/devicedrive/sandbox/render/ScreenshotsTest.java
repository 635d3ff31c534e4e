package dev.devicedrive.sandbox.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Platform;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.Display;
import dev.devicedrive.sandbox.app.InstalledShop;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.screen.image.Pictures;
import dev.devicedrive.testing.FakeTime;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScreenshotsTest {
  @ParameterizedTest
  @CsvSource({"ANDROID,1080,2400,0x1d6b4f", "IOS,1170,2532,0x0a68d8"})
  void aButtonIsDrawnAtItsBoundsWithItsLabelEvenWithNoFont(
      Platform platform, int width, int height, int accent) throws IOException {
    SimulatedPhone phone = phone(platform);
    Box box = widget(phone, "sign_in").box().scaled(phone.screenState().display().density());

    BufferedImage image =
        ImageIO.read(
            new ByteArrayInputStream(
                ScreenshotCache.draw(
                    phone.screenState(),
                    phone.screenState().display().box(),
                    phone.screenState().display().density(),
                    new StrokeFont())));

    assertThat(new int[] {image.getWidth(), image.getHeight()}).containsExactly(width, height);
    assertThat(image.getRGB(box.x() + 4, (int) box.centerY()) & 0xffffff).isEqualTo(accent);
    assertThat(image.getRGB(box.x() - 4, (int) box.centerY()) & 0xffffff).isEqualTo(0xffffff);
    int[] middle =
        image.getRGB((int) box.centerX() - 100, (int) box.centerY(), 200, 1, null, 0, 200);
    assertThat(Arrays.stream(middle).filter(rgb -> rgb == -1).count()).isPositive();
  }

  @Test
  void equalScreensShareOneDrawingAndAChangeShows() {
    ScreenshotCache screenshots = new ScreenshotCache();
    SimulatedPhone phone = phone(Platform.ANDROID);
    Box whole = new Display(Platform.ANDROID, false).box();
    String first = screenshots.of(phone.screenState(), whole, 1280);

    assertThat(screenshots.of(phone(Platform.ANDROID).screenState(), whole, 1280)).isSameAs(first);
    phone.type(widget(phone, "email"), "ada");
    assertThat(screenshots.of(phone.screenState(), whole, 1280)).isNotEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({"1280, 576, 1280", "9999, 1080, 2400"})
  void aScreenshotIsShrunkAsAskedAndNeverEnlarged(int side, int width, int height) {
    Box whole = new Display(Platform.ANDROID, false).box();
    String png = new ScreenshotCache().of(phone(Platform.ANDROID).screenState(), whole, side);

    assertThat(Pictures.size(Base64.getDecoder().decode(png)))
        .isEqualTo(new Pictures.Size(width, height));
  }

  private static SimulatedPhone phone(Platform platform) {
    return new SimulatedPhone(
        new InstalledShop(Shop::load),
        platform,
        new FakeTime(),
        (kind, screen, target, row, text) -> {});
  }

  private static PlacedControl widget(SimulatedPhone phone, String id) {
    return phone
        .screenState()
        .pageWidgets()
        .filter(w -> w.id().equals(id))
        .findFirst()
        .orElseThrow();
  }
}
