package dev.devicedrive.sandbox.render;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;

/** A way to draw text. Sizes are in points. */
interface TextRenderer {
  double width(String text, float size, boolean bold);

  void draw(Graphics2D g, String text, float x, float baseline, float size, boolean bold);

  /** The system's sans-serif font, or strokes of our own on a machine that has none. */
  static TextRenderer available() {
    // A stale DISPLAY would otherwise fail the first drawing, and macOS would show a dock icon.
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    try {
      TextRenderer font = new SystemFont();
      return font.width("Ag", 16, false) > 0 ? font : new StrokeFont();
    } catch (RuntimeException | InternalError | LinkageError e) {
      return new StrokeFont();
    }
  }

  /** Text in the system's font. */
  final class SystemFont implements TextRenderer {
    private final FontRenderContext context = new FontRenderContext(null, true, true);

    @Override
    public double width(String text, float size, boolean bold) {
      return font(size, bold).getStringBounds(text, context).getWidth();
    }

    @Override
    public void draw(Graphics2D g, String text, float x, float baseline, float size, boolean bold) {
      g.setRenderingHint(
          RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
      g.setFont(font(size, bold));
      g.drawString(text, x, baseline);
    }

    private static Font font(float size, boolean bold) {
      return new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, (int) size);
    }
  }
}
