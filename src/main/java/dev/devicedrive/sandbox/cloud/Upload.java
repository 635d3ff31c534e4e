package dev.devicedrive.sandbox.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.devicedrive.core.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.stream.IntStream;

/** All that is kept of an uploaded file: its size, and the build of the shop that it runs. */
public record Upload(long bytes, int build) {
  /** The build of a file that is no app. */
  public static final int UNPARSABLE = 0;

  private static final int CHUNK = 1 << 16;
  private static final int OVERLAP = 32;

  /** The name of the first entry of an archive that asks for a build. */
  public static String marker(int build) {
    return "META-INF/sandbox-build-" + build;
  }

  static Platform platform(String filename) {
    return filename.toLowerCase(Locale.ROOT).matches("(?s).*\\.(apk|aab)")
        ? Platform.ANDROID
        : Platform.IOS;
  }

  /** Reads the stream to its end. A zip holds entry names as plain text, so none is inflated. */
  static Upload scan(String filename, InputStream body) throws IOException {
    String needed = platform(filename) == Platform.IOS ? ".app/Info.plist" : "AndroidManifest.xml";
    byte[] buffer = new byte[CHUNK];
    int read = body.readNBytes(buffer, 0, CHUNK);
    String head = new String(buffer, 0, read, ISO_8859_1);
    String window = head;
    boolean found = head.contains(needed);
    long bytes = read;
    while ((read = body.readNBytes(buffer, 0, CHUNK)) > 0) {
      bytes += read;
      if (!found) {
        window =
            window.substring(window.length() - OVERLAP) + new String(buffer, 0, read, ISO_8859_1);
        found = window.contains(needed);
      }
    }
    int build =
        IntStream.of(UNPARSABLE, 2, 3).filter(n -> head.contains(marker(n))).findFirst().orElse(1);
    return new Upload(bytes, found && head.startsWith("PK") ? build : UNPARSABLE);
  }
}
