package dev.devicedrive.device.kobiton.apps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A local file that has been found to be an app. No other file is ever uploaded. */
public final class AppFile {
  private static final long MOST_BYTES = 4L << 30;
  private static final String PASS_A_BUILD = "Pass the path of a built .apk, .aab, .ipa or .zip.";

  private final Path path;
  private final long size;

  private enum Type {
    APK("AndroidManifest.xml", "AndroidManifest\\.xml"),
    AAB(
        "base/manifest/AndroidManifest.xml",
        "base/manifest/AndroidManifest\\.xml|BundleConfig\\.pb"),
    IPA("Payload/*.app/Info.plist", "Payload/[^/]+\\.app/Info\\.plist"),
    ZIP("*.app/Info.plist", "(.*/)?[^/]+\\.app/Info\\.plist");

    final String needs;
    final Pattern entry;

    Type(String needs, String entry) {
      this.needs = needs;
      this.entry = Pattern.compile(entry);
    }

    String extension() {
      return "." + name().toLowerCase(Locale.ROOT);
    }
  }

  private AppFile(Path path, long size) {
    this.path = path;
    this.size = size;
  }

  /**
   * Checks the file; {@code BAD_INPUT} unless it is a zip archive with the entry its type needs.
   */
  public static AppFile at(Path path) {
    if (!Files.isRegularFile(path)) {
      throw refused(path, Files.exists(path) ? "is not a file" : "does not exist");
    }
    Type type =
        Arrays.stream(Type.values())
            .filter(one -> path.toString().toLowerCase(Locale.ROOT).endsWith(one.extension()))
            .findFirst()
            .orElseThrow(() -> refused(path, "is not named as an app is"));
    try {
      long size = Files.size(path);
      if (size > MOST_BYTES) {
        throw refused(path, "is larger than Kobiton's limit of 4 GB");
      }
      checkEntries(path, type);
      return new AppFile(path, size);
    } catch (ZipException e) {
      throw refused(path, "is not a whole zip archive, as every " + type.extension() + " is");
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  public String name() {
    return String.valueOf(path.getFileName());
  }

  Path path() {
    return path;
  }

  long size() {
    return size;
  }

  String sha256() {
    MessageDigest digest = Texts.sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(path)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        Cancelled.check();
        digest.update(buffer, 0, count);
      }
    } catch (IOException e) {
      throw unreadable(path, e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Latin-1 reads any entry's name, in whatever encoding it was written. */
  private static void checkEntries(Path path, Type type) throws IOException {
    try (ZipFile zip = new ZipFile(path.toFile(), ISO_8859_1)) {
      if (zip.stream()
          .noneMatch(entry -> type.entry.matcher(entry.getName().replace('\\', '/')).matches())) {
        throw refused(path, "holds no " + type.needs + ", so it is not an app");
      }
    }
  }

  static Failure unreadable(Path path, IOException cause) {
    return refused(path, "could not be read (" + cause.getMessage() + ")");
  }

  private static Failure refused(Path path, String why) {
    return Failure.badInput(Json.quote(path.toString()) + " " + why + ".", PASS_A_BUILD);
  }
}
