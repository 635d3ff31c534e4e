package dev.devicedrive.sandbox.render;

import dev.devicedrive.core.Texts;
import dev.devicedrive.sandbox.app.Box;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;

/** The few shapes that screens are drawn from, in points. */
record Canvas(Graphics2D g, TextRenderer textRenderer) {
  private static final int LONGEST_TEXT = 120;
  private static final int SMALLEST_TEXT = 11;

  /** How a piece of text is set. */
  record Pen(int size, boolean bold, Color color) {}

  boolean shows(Box box) {
    return g.hitClip(box.x() - 2, box.y() - 2, box.width() + 4, box.height() + 4);
  }

  void clipped(Box box, Runnable drawing) {
    Shape before = g.getClip();
    g.clipRect(box.x(), box.y(), box.width(), box.height());
    drawing.run();
    g.setClip(before);
  }

  void fill(Box box, int radius, Color color) {
    g.setColor(color);
    if (radius == 0) {
      g.fillRect(box.x(), box.y(), box.width(), box.height());
    } else {
      g.fill(rounded(box, radius));
    }
  }

  void outline(Box box, int radius, float weight, Color color) {
    stroke(rounded(box, radius), weight, color);
  }

  void dot(double x, double y, double radius, Color color) {
    g.setColor(color);
    g.fill(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius));
  }

  void arc(Box box, int degrees, Color color) {
    stroke(
        new Arc2D.Double(box.x(), box.y(), box.width(), box.height(), 90, -degrees, Arc2D.OPEN),
        4,
        color);
  }

  /** A line through points, given as x and y in turn, relative to an origin. */
  void line(double x, double y, Color color, double... points) {
    stroke(path(x, y, 1, points), 2.2f, color);
  }

  /** A filled polygon whose points are multiplied by {@code scale}. */
  void polygon(double x, double y, double scale, Color color, double... points) {
    g.setColor(color);
    g.fill(path(x, y, scale, points));
  }

  void text(String text, Box box, Pen pen) {
    write(text, box, pen, false);
  }

  void centered(String text, Box box, Pen pen) {
    write(text, box, pen, true);
  }

  /** Fonts differ in width, so text shrinks to fit its box, and is cut only after that. */
  private void write(String whole, Box box, Pen pen, boolean centered) {
    if (whole.isEmpty() || !shows(box)) {
      return;
    }
    String text = Texts.shorten(whole, LONGEST_TEXT);
    double natural = textRenderer.width(text, pen.size(), pen.bold());
    int fitting = (int) Math.min(pen.size(), pen.size() * box.width() / Math.max(1, natural));
    int size = Math.max(SMALLEST_TEXT, fitting);
    double slack = Math.max(0, box.width() - natural * size / pen.size());
    float x = (float) (box.x() + (centered ? slack / 2 : 0));
    float baseline = (float) (box.centerY() + size * 0.36);
    g.setColor(pen.color());
    clipped(box, () -> textRenderer.draw(g, text, x, baseline, size, pen.bold()));
  }

  private void stroke(Shape shape, float weight, Color color) {
    g.setColor(color);
    g.setStroke(new BasicStroke(weight, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    g.draw(shape);
  }

  private static Shape rounded(Box box, int radius) {
    return new RoundRectangle2D.Double(
        box.x(), box.y(), box.width(), box.height(), 2.0 * radius, 2.0 * radius);
  }

  private static Shape path(double x, double y, double scale, double... points) {
    Path2D path = new Path2D.Double();
    path.moveTo(x + scale * points[0], y + scale * points[1]);
    for (int i = 2; i < points.length; i += 2) {
      path.lineTo(x + scale * points[i], y + scale * points[i + 1]);
    }
    return path;
  }
}
