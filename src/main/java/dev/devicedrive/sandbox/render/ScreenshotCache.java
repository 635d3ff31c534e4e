package dev.devicedrive.sandbox.render;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.Display;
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
  private static final int KEPT = 64;

  private final Lazy<TextRenderer> textRenderer = new Lazy<>(TextRenderer::available);
  private final Map<Shot, Lazy<String>> recent = new LinkedHashMap<>(KEPT, 0.75f, true);

  /** A picture takes 12 MB of heap while it is drawn, so sessions draw one at a time. */
  private final Object drawing = new Object();

  private record Shot(ScreenState screenState, Box part) {}

  /** The picture of this part of the screen. */
  public String of(ScreenState screenState, Box part) {
    return entry(screenState, part).get();
  }

  private synchronized Lazy<String> entry(ScreenState screenState, Box part) {
    Lazy<String> entry =
        recent.computeIfAbsent(
            new Shot(screenState, part), key -> new Lazy<>(() -> base64(screenState, part)));
    if (recent.size() > KEPT) {
      recent.remove(recent.keySet().iterator().next());
    }
    return entry;
  }

  private String base64(ScreenState screenState, Box part) {
    synchronized (drawing) {
      return Base64.getEncoder().encodeToString(draw(screenState, part, textRenderer.get()));
    }
  }

  static byte[] draw(ScreenState screenState, Box part, TextRenderer textRenderer) {
    Display display = screenState.display();
    Box area = part.scaled(display.density());
    BufferedImage image =
        new BufferedImage(area.width(), area.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.clipRect(0, 0, area.width(), area.height());
    g.translate(-area.x(), -area.y());
    g.scale(display.density(), display.density());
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
