package dev.devicedrive.sandbox.render;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes an RGB PNG row by row. ImageIO needs the whole picture in memory and filters every byte,
 * while most rows of a screen only repeat the one above.
 */
final class Png implements AutoCloseable {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte FILTER_UP = 2;

  private final int width;
  private final int height;
  private final int[] above;
  private final byte[] row;
  private final byte[] buffer = new byte[1 << 14];
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();

  Png(int width, int height) {
    this.width = width;
    this.height = height;
    above = new int[width];
    row = new byte[1 + 3 * width];
  }

  void addRows(int[] pixels, int count) {
    for (int start = 0; start < count * width; start += width) {
      Arrays.fill(row, (byte) 0);
      row[0] = FILTER_UP;
      int first = Arrays.mismatch(pixels, start, start + width, above, 0, width);
      for (int x = first < 0 ? width : first; x < width; x++) {
        int pixel = pixels[start + x];
        int old = above[x];
        if (pixel != old) {
          row[3 * x + 1] = (byte) ((pixel >> 16) - (old >> 16));
          row[3 * x + 2] = (byte) ((pixel >> 8) - (old >> 8));
          row[3 * x + 3] = (byte) (pixel - old);
          above[x] = pixel;
        }
      }
      deflater.setInput(row);
      while (!deflater.needsInput()) {
        data.write(buffer, 0, deflater.deflate(buffer));
      }
    }
  }

  byte[] finish() {
    deflater.finish();
    while (!deflater.finished()) {
      data.write(buffer, 0, deflater.deflate(buffer));
    }
    byte[] eightBitRgb = {8, 2, 0, 0, 0};
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(SIGNATURE);
    chunk(
        file,
        "IHDR",
        ByteBuffer.allocate(13).putInt(width).putInt(height).put(eightBitRgb).array());
    chunk(file, "IDAT", data.toByteArray());
    chunk(file, "IEND", new byte[0]);
    return file.toByteArray();
  }

  @Override
  public void close() {
    deflater.end();
  }

  private static void chunk(ByteArrayOutputStream file, String type, byte[] content) {
    byte[] name = type.getBytes(US_ASCII);
    CRC32 crc = new CRC32();
    crc.update(name);
    crc.update(content);
    ByteBuffer chunk = ByteBuffer.allocate(content.length + 12).putInt(content.length);
    file.writeBytes(chunk.put(name).put(content).putInt((int) crc.getValue()).array());
  }
}
