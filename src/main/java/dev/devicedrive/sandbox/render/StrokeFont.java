package dev.devicedrive.sandbox.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Capitals and small capitals made of lines. Each line of {@code strokes.txt} is a character and
 * its strokes: runs of x and y digits on a grid 4 wide, with the baseline at 6.
 */
final class StrokeFont implements TextRenderer {
  private static final double ADVANCE = 0.6;
  private static final Shape UNKNOWN = glyph("0040460600");

  private final Map<Integer, Shape> glyphs = new HashMap<>();

  StrokeFont() {
    try (InputStream in = requireNonNull(StrokeFont.class.getResourceAsStream("strokes.txt"))) {
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .forEach(line -> glyphs.put(line.codePointAt(0), glyph(line.substring(2))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    glyphs.put((int) ' ', new Path2D.Float());
  }

  @Override
  public double width(String text, float size, boolean bold) {
    return text.codePointCount(0, text.length()) * ADVANCE * size;
  }

  @Override
  public void draw(Graphics2D g, String text, float x, float baseline, float size, boolean bold) {
    g.setStroke(
        new BasicStroke(size / (bold ? 8 : 11), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    double left = x + size * 0.1;
    for (int c : text.codePoints().toArray()) {
      double unit = size * (Character.isLowerCase(c) ? 0.088 : 0.12);
      AffineTransform place =
          new AffineTransform(size * 0.095, 0, 0, unit, left, baseline - 6 * unit);
      g.draw(place.createTransformedShape(glyphs.getOrDefault(Character.toUpperCase(c), UNKNOWN)));
      left += ADVANCE * size;
    }
  }

  private static Shape glyph(String strokes) {
    Path2D path = new Path2D.Float();
    for (String stroke : strokes.split(" ", -1)) {
      path.moveTo(stroke.charAt(0) - '0', stroke.charAt(1) - '0');
      for (int i = 2; i < stroke.length(); i += 2) {
        path.lineTo(stroke.charAt(i) - '0', stroke.charAt(i + 1) - '0');
      }
    }
    return path;
  }
}
