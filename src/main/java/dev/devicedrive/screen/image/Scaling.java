package dev.devicedrive.screen.image;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.Arrays;

/**
 * Scales by averaging the area that each new pixel covers, which keeps thin strokes of text. It
 * does not draw, so it needs no display and no font libraries.
 */
final class Scaling {
  private Scaling() {}

  /** With {@code turn}, the picture is also turned a quarter to the left. */
  static BufferedImage to(BufferedImage source, int width, int height, boolean turn) {
    int across = turn ? height : width;
    int down = turn ? width : height;
    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    byte[] out = ((DataBufferByte) result.getRaster().getDataBuffer()).getData();
    double step = (double) source.getHeight() / down;
    float[] line = new float[source.getWidth() * 3];
    for (int y = 0; y < down; y++) {
      Arrays.fill(line, 0);
      double top = y * step;
      double bottom = Math.min(top + step, source.getHeight());
      for (int row = (int) top; row < bottom; row++) {
        add(source, row, (float) (overlap(row, top, bottom) / step), line);
      }
      int start = turn ? (height - 1) * width + y : y * width;
      squeeze(line, across, out, start * 3, turn ? -width * 3 : 3);
    }
    return result;
  }

  /** Adds a share of one row's blue, green and red to the line. */
  private static void add(BufferedImage source, int row, float share, float[] line) {
    int width = source.getWidth();
    int type = source.getType();
    if (type == BufferedImage.TYPE_3BYTE_BGR || type == BufferedImage.TYPE_4BYTE_ABGR) {
      byte[] bytes = ((DataBufferByte) source.getRaster().getDataBuffer()).getData();
      int stride = type == BufferedImage.TYPE_3BYTE_BGR ? 3 : 4;
      for (int i = 0, at = row * width * stride + stride - 3; i < line.length; at += stride) {
        line[i++] += share * (bytes[at] & 0xff);
        line[i++] += share * (bytes[at + 1] & 0xff);
        line[i++] += share * (bytes[at + 2] & 0xff);
      }
      return;
    }
    int i = 0;
    for (int rgb : source.getRGB(0, row, width, 1, null, 0, width)) {
      line[i++] += share * (rgb & 0xff);
      line[i++] += share * (rgb >> 8 & 0xff);
      line[i++] += share * (rgb >> 16 & 0xff);
    }
  }

  private static void squeeze(float[] line, int pixels, byte[] out, int start, int stride) {
    int width = line.length / 3;
    double step = (double) width / pixels;
    for (int x = 0, at = start; x < pixels; x++, at += stride) {
      double left = x * step;
      double right = Math.min(left + step, width);
      double blue = 0;
      double green = 0;
      double red = 0;
      for (int column = (int) left; column < right; column++) {
        double share = overlap(column, left, right);
        blue += share * line[column * 3];
        green += share * line[column * 3 + 1];
        red += share * line[column * 3 + 2];
      }
      out[at] = (byte) (int) (blue / step + 0.5);
      out[at + 1] = (byte) (int) (green / step + 0.5);
      out[at + 2] = (byte) (int) (red / step + 0.5);
    }
  }

  private static double overlap(int pixel, double from, double to) {
    return (pixel + 1 < to ? pixel + 1 : to) - (pixel > from ? pixel : from);
  }
}
