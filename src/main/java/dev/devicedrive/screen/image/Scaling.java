package dev.devicedrive.screen.image;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.Arrays;

/**
 * Scales by averaging the area that each new pixel covers, which keeps thin strokes of text. It
 * does not draw, so it needs no display and no font libraries.
 */
final class Scaling {
  /**
   * Fixed-point precision: the shares of one new pixel add up to 2^BITS. Two shares multiplied by a
   * colour byte still fit in an int.
   */
  private static final int BITS = 11;

  private Scaling() {}

  /** The old pixels that one new pixel covers along an axis, and the share of each. */
  private static final class Cover {
    final int first;
    final int[] shares;

    /**
     * Positions are in units in which an old pixel is {@code to} long and a new one {@code from}.
     */
    Cover(long start, int from, int to) {
      first = (int) (start / to);
      shares = new int[(int) ((start + from - 1) / to) - first + 1];
      int given = 0;
      for (int i = 0; i < shares.length; i++) {
        long covered = Math.min(from, (first + i + 1L) * to - start);
        shares[i] = (int) ((covered << BITS) / from) - given;
        given += shares[i];
      }
    }

    static Cover[] all(int from, int to) {
      Cover[] covers = new Cover[to];
      Arrays.setAll(covers, pixel -> new Cover((long) pixel * from, from, to));
      return covers;
    }
  }

  /** With {@code turn}, the picture is also turned a quarter to the left. */
  static BufferedImage to(BufferedImage source, int width, int height, boolean turn) {
    int across = turn ? height : width;
    int down = turn ? width : height;
    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    byte[] out = ((DataBufferByte) result.getRaster().getDataBuffer()).getData();
    int rows = source.getHeight();
    Cover[] columns = Cover.all(source.getWidth(), across);
    Cover[] bands = Cover.all(rows, down);
    int[] line = new int[source.getWidth() * 3];
    for (int y = 0; y < down; y++) {
      Arrays.fill(line, 0);
      for (int i = 0; i < bands[y].shares.length; i++) {
        add(source, bands[y].first + i, bands[y].shares[i], line);
      }
      int start = turn ? (height - 1) * width + y : y * width;
      squeeze(line, columns, out, start * 3, turn ? -width * 3 : 3);
    }
    return result;
  }

  /** Adds a share of one row's blue, green and red to the line. */
  static void add(BufferedImage source, int row, int share, int[] line) {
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

  private static void squeeze(int[] line, Cover[] columns, byte[] out, int start, int stride) {
    int half = 1 << (2 * BITS - 1);
    int at = start;
    for (Cover column : columns) {
      int blue = half;
      int green = half;
      int red = half;
      int from = column.first * 3;
      for (int share : column.shares) {
        blue += share * line[from++];
        green += share * line[from++];
        red += share * line[from++];
      }
      out[at] = (byte) (blue >> (2 * BITS));
      out[at + 1] = (byte) (green >> (2 * BITS));
      out[at + 2] = (byte) (red >> (2 * BITS));
      at += stride;
    }
  }
}
