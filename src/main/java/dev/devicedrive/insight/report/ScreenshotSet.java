package dev.devicedrive.insight.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.image.Pictures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The screenshots of one page, each distinct one once. None is decoded or held in memory: they are
 * copied into the page as they are, and past a budget the page links to their files.
 */
final class ScreenshotSet {
  static final long MOST_EMBEDDED_BYTES = 16 << 20;

  /** Enough for a JPEG's size, which follows its metadata. */
  private static final int HEADER_BYTES = 128 << 10;

  /** A multiple of three, so that Base64 pads only the last piece. */
  private static final int PIECE_BYTES = 48 << 10;

  private final Map<Long, List<Shot>> byLength = new HashMap<>();
  private final List<Shot> shots = new ArrayList<>();
  private final Set<Shot> preferred = new HashSet<>();

  record Shot(String id, Path file, long bytes, String mimeType, Pictures.Size size) {}

  /** Empty where the file is missing or is no image. */
  Optional<Shot> add(Path file) {
    try {
      List<Shot> alike = byLength.computeIfAbsent(Files.size(file), length -> new ArrayList<>());
      for (Shot known : alike) {
        if (Files.mismatch(known.file(), file) < 0) {
          return Optional.of(known);
        }
      }
      Shot shot = describe(file);
      alike.add(shot);
      shots.add(shot);
      return Optional.of(shot);
    } catch (IOException | Failure unreadable) {
      return Optional.empty();
    }
  }

  /** Gives this screenshot priority when not all can be embedded. */
  void prefer(Shot shot) {
    preferred.add(shot);
  }

  /** The screenshots that are linked because they exceed the size budget. */
  Set<Shot> linked() {
    Set<Shot> linked = new HashSet<>();
    long left = MOST_EMBEDDED_BYTES;
    for (Shot shot :
        shots.stream().sorted(Comparator.comparing(each -> !preferred.contains(each))).toList()) {
      if (shot.bytes() <= left) {
        left -= shot.bytes();
      } else {
        linked.add(shot);
      }
    }
    return linked;
  }

  /** Writes an SVG symbol for each, which the page can show at any size, any number of times. */
  void writeSymbols(OutputStream out, Path page) throws IOException {
    Set<Shot> linked = linked();
    for (Shot shot : shots) {
      String box = shot.size().width() + " " + shot.size().height();
      write(out, "<symbol id=\"" + shot.id() + "\" viewBox=\"0 0 " + box + "\"");
      write(out, " preserveAspectRatio=\"none\"><image width=\"" + shot.size().width());
      write(out, "\" height=\"" + shot.size().height() + "\" href=\"");
      if (linked.contains(shot)) {
        write(out, href(page, shot.file()));
      } else {
        embed(shot, out);
      }
      write(out, "\"/></symbol>\n");
    }
  }

  /** The relative URL of a stored file, as seen from the page. */
  static String href(Path page, Path file) {
    StringJoiner url = new StringJoiner("/");
    for (Path name : page.toAbsolutePath().resolveSibling("").relativize(file.toAbsolutePath())) {
      url.add(URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20"));
    }
    return url.toString();
  }

  private Shot describe(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] header = in.readNBytes(HEADER_BYTES);
      Pictures.Size size = Pictures.size(header);
      String mimeType = header[0] == (byte) 0xff ? "image/jpeg" : "image/png";
      return new Shot("shot-" + (shots.size() + 1), file, Files.size(file), mimeType, size);
    }
  }

  private static void embed(Shot shot, OutputStream out) throws IOException {
    write(out, "data:" + shot.mimeType() + ";base64,");
    try (InputStream in = Files.newInputStream(shot.file())) {
      for (long left = shot.bytes(); left > 0; left -= PIECE_BYTES) {
        out.write(Base64.getEncoder().encode(in.readNBytes(PIECE_BYTES)));
      }
    }
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }
}
