package dev.devicedrive.sandbox.render;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.Display;
import dev.devicedrive.sandbox.app.Frame;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** Frames as Base64 PNGs. Sessions that see the same frame share one drawing of it. */
public final class Screenshots {
  private static final int KEPT = 64;

  /** A picture is drawn this many rows at a time, so that none takes 12 MB of heap. */
  private static final int BAND = 160;

  private final Lazy<Lettering> lettering = new Lazy<>(Lettering::available);
  private final Map<Shot, Lazy<String>> recent = new LinkedHashMap<>(KEPT, 0.75f, true);

  private record Shot(Frame frame, Box part) {}

  /** The picture of this part of the screen. */
  public String of(Frame frame, Box part) {
    return entry(frame, part).get();
  }

  private synchronized Lazy<String> entry(Frame frame, Box part) {
    Lazy<String> entry =
        recent.computeIfAbsent(
            new Shot(frame, part),
            key ->
                new Lazy<>(
                    () -> Base64.getEncoder().encodeToString(draw(frame, part, lettering.get()))));
    if (recent.size() > KEPT) {
      recent.remove(recent.keySet().iterator().next());
    }
    return entry;
  }

  static byte[] draw(Frame frame, Box part, Lettering lettering) {
    Display display = frame.display();
    Box area = part.scaled(display.density());
    int height = area.height();
    BufferedImage band = new BufferedImage(area.width(), BAND, BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) band.getRaster().getDataBuffer()).getData();
    try (Png png = new Png(band.getWidth(), height)) {
      for (int top = 0; top < height; top += BAND) {
        Graphics2D g = band.createGraphics();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.clipRect(0, 0, band.getWidth(), BAND);
        g.translate(-area.x(), -area.y() - top);
        g.scale(display.density(), display.density());
        new Painter(new Canvas(g, lettering), frame).paint();
        g.dispose();
        png.addRows(pixels, Math.min(BAND, height - top));
      }
      return png.finish();
    }
  }
}
