package dev.devicedrive.screen.image;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Rect;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.concurrent.Semaphore;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Measures screenshots and fits them for a reply. */
public final class Pictures {
  /** In Base64 this stays under the 1 MB at which some hosts refuse a result. */
  static final int MOST_BYTES = 700_000;

  private static final long PNG_SIGNATURE = 0x89504e470d0a1a0aL;
  private static final int PNG_HEADER_BYTES = 24;

  /** A larger picture is subsampled while it is decoded, to limit its memory use. */
  private static final long MOST_DECODED_PIXELS = 6_000_000;

  /** Limits how many pictures are decoded at once, since all sessions share one heap. */
  private static final Semaphore DECODERS = new Semaphore(2);

  /** A size in pixels. */
  public record Size(int width, int height) {}

  private Pictures() {}

  /** From the header alone. Some drivers send JPEG, which is read too. */
  public static Size size(byte[] png) {
    Size size =
        isPng(png)
            ? new Size(ByteBuffer.wrap(png).getInt(16), ByteBuffer.wrap(png).getInt(20))
            : read(png, reader -> new Size(reader.getWidth(0), reader.getHeight(0)));
    if (size.width() <= 0 || size.height() <= 0) {
      throw unreadable(null);
    }
    return size;
  }

  /** The screenshot at exactly the size of the space. */
  public static Picture fit(byte[] png, CoordinateSpace space) {
    Size size = sizeWithinLimit(png);
    if (isPng(png)
        && png.length <= MOST_BYTES
        && size.equals(new Size(space.width(), space.height()))) {
      return new Picture(png, "image/png");
    }
    Rect whole = new Rect(0, 0, size.width(), size.height());
    return draw(png, whole, new Size(space.width(), space.height()), isTurned(size, space));
  }

  /** A part of the space, with all the pixels that the screenshot has for it. */
  public static Picture crop(byte[] png, CoordinateSpace space, Rect part) {
    Size size = sizeWithinLimit(png);
    boolean turn = isTurned(size, space);
    Rect unturned =
        turn
            ? new Rect(
                space.height() - part.bottom(),
                part.x(),
                /* width= */ part.height(),
                /* height= */ part.width())
            : part;
    double across = (double) size.width() / (turn ? space.height() : space.width());
    double down = (double) size.height() / (turn ? space.width() : space.height());
    int left = (int) (unturned.x() * across);
    int top = (int) (unturned.y() * down);
    int width = Math.max(1, (int) Math.round(unturned.right() * across) - left);
    int height = Math.max(1, (int) Math.round(unturned.bottom() * down) - top);
    Rect source = new Rect(left, top, width, height);
    int step = subsampling(source);
    return draw(
        png,
        source,
        turn ? new Size(height / step, width / step) : new Size(width / step, height / step),
        turn);
  }

  static PixelGrid grid(byte[] png) {
    Size size = sizeWithinLimit(png);
    DECODERS.acquireUninterruptibly();
    try {
      return new PixelGrid(
          read(png, reader -> decode(reader, new Rect(0, 0, size.width(), size.height()))));
    } finally {
      DECODERS.release();
    }
  }

  private static Size sizeWithinLimit(byte[] png) {
    Size size = size(png);
    if ((long) size.width() * size.height() > Limits.IMAGE_PIXELS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The screenshot is %dx%d, more than %d pixels."
              .formatted(size.width(), size.height(), Limits.IMAGE_PIXELS),
          "Use screen with xmlOnly, or lower the device's resolution.");
    }
    return size;
  }

  /** Whether the driver sent the screenshot on its side. */
  private static boolean isTurned(Size size, CoordinateSpace space) {
    return Integer.signum(size.width() - size.height()) * (space.width() - space.height()) < 0;
  }

  private static Picture draw(byte[] png, Rect source, Size wanted, boolean turn) {
    DECODERS.acquireUninterruptibly();
    try {
      BufferedImage decoded = read(png, reader -> decode(reader, source));
      return encode(Scaling.to(decoded, wanted.width(), wanted.height(), turn));
    } finally {
      DECODERS.release();
    }
  }

  private static int subsampling(Rect source) {
    return (int) Math.ceil(Math.sqrt((double) source.area() / MOST_DECODED_PIXELS));
  }

  private static boolean isPng(byte[] bytes) {
    return bytes.length >= PNG_HEADER_BYTES && ByteBuffer.wrap(bytes).getLong() == PNG_SIGNATURE;
  }

  private static BufferedImage decode(ImageReader reader, Rect source) throws IOException {
    int step = subsampling(source);
    ImageReadParam parameters = reader.getDefaultReadParam();
    parameters.setSourceRegion(
        new Rectangle(source.x(), source.y(), source.width(), source.height()));
    parameters.setSourceSubsampling(step, step, 0, 0);
    return reader.read(0, parameters);
  }

  private interface Reading<T> {
    T from(ImageReader reader) throws IOException;
  }

  private static <T> T read(byte[] bytes, Reading<T> reading) {
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      ImageReader reader = readers.next();
      try {
        reader.setInput(in, true, true);
        return reading.from(reader);
      } finally {
        reader.dispose();
      }
    } catch (IOException | RuntimeException e) {
      // The JDK's decoders throw all kinds of unchecked exceptions at damaged data.
      throw unreadable(e);
    }
  }

  private static Picture encode(BufferedImage image) {
    Picture picture = new Picture(write(image, "png", 0.7f), "image/png");
    for (int quality = 85; picture.bytes().length > MOST_BYTES && quality > 0; quality -= 20) {
      picture = new Picture(write(image, "jpeg", quality / 100f), "image/jpeg");
    }
    return picture;
  }

  private static byte[] write(BufferedImage image, String format, float quality) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageWriteParam parameters = writer.getDefaultWriteParam();
      parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      parameters.setCompressionQuality(quality);
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), parameters);
    } catch (IOException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  private static Failure unreadable(@Nullable Throwable cause) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "The driver's screenshot is not a readable image.",
        "Call screen again, or use xmlOnly.",
        cause);
  }
}
