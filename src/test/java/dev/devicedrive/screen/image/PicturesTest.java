package dev.devicedrive.screen.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Rect;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class PicturesTest {
  private static byte[] image(
      String format, int type, int width, int height, IntBinaryOperator colour) throws IOException {
    BufferedImage image = new BufferedImage(width, height, type);
    int[] pixels = new int[width * height];
    Arrays.setAll(pixels, i -> 0xff000000 | colour.applyAsInt(i % width, i / width));
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, format, bytes);
    return bytes.toByteArray();
  }

  private static byte[] png(int width, int height, IntBinaryOperator colour) throws IOException {
    return image("png", BufferedImage.TYPE_INT_ARGB, width, height, colour);
  }

  private static BufferedImage decode(Picture picture) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(picture.bytes()));
  }

  @Test
  void aLargeScreenshotShrinksAndKeepsItsColoursAndThinLines() throws IOException {
    byte[] png = png(1290, 2796, (x, y) -> y == 2000 ? 0 : y < 1000 ? 0xff8000 : 0xffffff);
    assertThat(Pictures.size(png)).isEqualTo(new Pictures.Size(1290, 2796));
    Picture picture = Pictures.fit(png, new CoordinateSpace(591, 1280, 1));
    BufferedImage image = decode(picture);
    assertThat(picture.mimeType()).isEqualTo("image/png");
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(591, 1280);
    assertThat(image.getRGB(590, 0)).isEqualTo(0xffff8000);
    assertThat(image.getRGB(590, 1279)).isEqualTo(0xffffffff);
    assertThat(image.getRGB(9, 915) & 0xff).isLessThan(200);
  }

  @Test
  void aNoisyScreenshotBecomesAJpegThatFits() throws IOException {
    Random random = new Random(1);
    Picture picture =
        Pictures.fit(
            png(1206, 1400, (x, y) -> random.nextInt()), new CoordinateSpace(1103, 1280, 1));
    assertThat(picture.mimeType()).isEqualTo("image/jpeg");
    assertThat(picture.bytes().length).isLessThanOrEqualTo(700_000);
    assertThat(decode(picture).getHeight()).isEqualTo(1280);
  }

  @Test
  void aPictureInTheOtherOrientationIsTurned() throws IOException {
    BufferedImage image =
        decode(
            Pictures.fit(
                png(40, 80, (x, y) -> y < 40 ? 0xff0000 : 0xff), new CoordinateSpace(40, 20, 1)));
    assertThat(List.of(image.getRGB(0, 19), image.getRGB(39, 0)))
        .containsExactly(0xffff0000, 0xff0000ff);
  }

  @Test
  void aPartOfATurnedPictureIsCutFromTheRightPlace() throws IOException {
    byte[] png = png(80, 160, (x, y) -> x >= 40 && y < 80 ? 0xff0000 : 0xff);
    BufferedImage image =
        decode(Pictures.crop(png, new CoordinateSpace(40, 20, 1), new Rect(0, 0, 20, 10)));
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(80, 40);
    assertThat(image.getRGB(0, 0, 80, 40, null, 0, 80)).containsOnly(0xffff0000);
  }

  @Test
  void aSmallOneIsPassedOnAndOtherEncodingsAreRead() throws IOException {
    byte[] png = png(40, 80, (x, y) -> 0);
    assertThat(Pictures.fit(png, new CoordinateSpace(40, 80, 1)).bytes()).isEqualTo(png);
    byte[] jpeg = image("jpeg", BufferedImage.TYPE_INT_RGB, 40, 80, (x, y) -> 0);
    assertThat(Pictures.size(jpeg)).isEqualTo(new Pictures.Size(40, 80));
    byte[] indexed = image("png", BufferedImage.TYPE_BYTE_INDEXED, 40, 80, (x, y) -> 0xff0000);
    assertThat(decode(Pictures.fit(indexed, new CoordinateSpace(20, 40, 1))).getRGB(5, 5))
        .isEqualTo(0xffff0000);
  }

  @Test
  void tooManyPixelsAreRefusedFromTheHeaderAndDamageIsNamed() throws IOException {
    byte[] png = png(40, 80, (x, y) -> x * y);
    assertThat(failureOf(Arrays.copyOf(png, 60))).isEqualTo(ErrorCode.UPSTREAM_ERROR);
    assertThat(failureOf(new byte[3])).isEqualTo(ErrorCode.UPSTREAM_ERROR);
    ByteBuffer.wrap(png).putInt(16, 60_000).putInt(20, 60_000);
    assertThat(failureOf(png)).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
  }

  private static ErrorCode failureOf(byte[] png) {
    return catchThrowableOfType(
            Failure.class, () -> Pictures.fit(png, new CoordinateSpace(20, 40, 1)))
        .code();
  }
}
