package dev.devicedrive.sandbox.render;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ScreenState;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Screenshots as Base64 PNGs. Sessions that show the same screen share one image. */
public final class ScreenshotCache {
  private static final int KEPT = 128;

  private final Lazy<TextRenderer> textRenderer = new Lazy<>(TextRenderer::available);
  private final Map<Shot, Lazy<String>> recent = new LinkedHashMap<>(KEPT, 0.75f, true);

  /** A picture takes 12 MB of heap while it is drawn, so sessions draw one at a time. */
  private final Object drawing = new Object();

  private record Shot(ScreenState screenState, Box part, double density) {}

  /** The picture of this part of the screen, whose long side gets at most so many pixels. */
  public String of(ScreenState screenState, Box part, int mostPixels) {
    Box screen = screenState.display().box();
    double shrunk = mostPixels / (double) Math.max(screen.width(), screen.height());
    return entry(new Shot(screenState, part, Math.min(shrunk, screenState.display().density())))
        .get();
  }

  private synchronized Lazy<String> entry(Shot shot) {
    Lazy<String> entry = recent.computeIfAbsent(shot, key -> new Lazy<>(() -> base64(shot)));
    if (recent.size() > KEPT) {
      recent.remove(recent.keySet().iterator().next());
    }
    return entry;
  }

  private String base64(Shot shot) {
    synchronized (drawing) {
      return Base64.getEncoder()
          .encodeToString(
              draw(shot.screenState(), shot.part(), shot.density(), textRenderer.get()));
    }
  }

  static byte[] draw(ScreenState screenState, Box part, double density, TextRenderer textRenderer) {
    Box area = part.scaled(density);
    BufferedImage image =
        new BufferedImage(area.width(), area.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.clipRect(0, 0, area.width(), area.height());
    g.translate(-area.x(), -area.y());
    g.scale(density, density);
    new Painter(new Canvas(g, textRenderer), screenState).paint();
    g.dispose();

    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    }
    return png.toByteArray();
  }
}
