package dev.devicedrive.device.kobiton.sessions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import okio.Buffer;

/**
 * The text of a session's log files.
 *
 * @param files by their names in the archive, which are not safe as paths; of a long file, its end
 * @param cut whether anything was left out
 */
public record LogText(Map<String, String> files, boolean cut) {
  static final int FILE_BYTES = 1 << 20;
  private static final int MOST_FILES = 8;
  private static final long MOST_UNPACKED_BYTES = 256L << 20;

  /** Whether the file is the WebDriver server's own log, and not the device's. */
  public static boolean isServersFile(String name) {
    return name.matches("(?i)(?:.*/)?(?:appium|xium)[^/]*");
  }

  /** Reads a zip archive, or plain text. */
  static LogText of(byte[] download) {
    Reader reader = new Reader();
    InputStream bytes = new ByteArrayInputStream(download);
    try {
      if (download.length > 1 && download[0] == 'P' && download[1] == 'K') {
        reader.readArchive(new ZipInputStream(bytes, ISO_8859_1));
      } else {
        reader.readFile("log", bytes);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The session's log is a damaged archive.",
          "Try again in a moment.",
          e);
    }
    return new LogText(reader.files, reader.cut);
  }

  private static final class Reader {
    final Map<String, String> files = new LinkedHashMap<>();
    boolean cut;
    long unpacked;

    void readArchive(ZipInputStream zip) throws IOException {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (files.size() < MOST_FILES) {
          readFile(entry.getName(), zip);
        } else {
          cut = true;
          return;
        }
        if (unpacked >= MOST_UNPACKED_BYTES) {
          cut = true;
          return;
        }
      }
    }

    void readFile(String name, InputStream in) throws IOException {
      Buffer tail = new Buffer();
      byte[] chunk = new byte[1 << 16];
      for (int count = in.read(chunk);
          count >= 0 && unpacked < MOST_UNPACKED_BYTES;
          count = in.read(chunk)) {
        unpacked += count;
        tail.write(chunk, 0, count);
        if (tail.size() > FILE_BYTES) {
          tail.skip(tail.size() - FILE_BYTES);
          cut = true;
        }
      }
      boolean binary = tail.indexOf((byte) 0, 0, 1024) >= 0;
      if (tail.size() > 0 && !binary) {
        files.put(name, tail.readString(UTF_8));
      }
    }
  }
}
