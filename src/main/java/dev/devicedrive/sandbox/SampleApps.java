package dev.devicedrive.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.Upload;
import dev.devicedrive.sandbox.http.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Small app files that the sandbox recognises as builds of its shop. */
public final class SampleApps {
  /** What the sandbox makes of the file. */
  public enum Build {
    /** The shop as it should be. */
    ONE(1),
    /** Some ids, labels and places differ a little. */
    TWO(2),
    /** Checkout ends in an error. */
    THREE(3),
    /** Parsing ends in {@code FAILURE_PARSING}. */
    UNPARSABLE(Upload.UNPARSABLE);

    private final int number;

    Build(int number) {
      this.number = number;
    }
  }

  private static final String MANIFEST =
      """
      <?xml version="1.0" encoding="utf-8"?>
      <manifest xmlns:android="http://schemas.android.com/apk/res/android"
          package="%s" android:versionCode="%d"/>
      """;

  private static final String PLIST =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <plist version="1.0"><dict>
        <key>CFBundleIdentifier</key><string>%s</string>
        <key>CFBundleVersion</key><string>%d</string>
      </dict></plist>
      """;

  private SampleApps() {}

  /**
   * Writes an {@code .apk} or an {@code .ipa}, as the file's name says, and returns its path. The
   * same build always has the same bytes.
   */
  public static Path write(Path file, Build build) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    Map<String, byte[]> entries = new LinkedHashMap<>();
    entries.put(Upload.marker(build.number), new byte[0]);
    if (name.endsWith(".apk")) {
      entries.put("AndroidManifest.xml", fill(MANIFEST, build));
    } else if (name.endsWith(".ipa")) {
      entries.put("Payload/Shop.app/Info.plist", fill(PLIST, build));
    } else {
      throw Failure.badInput(file + " is no name for a sample app.", "End it with .apk or .ipa.");
    }
    try {
      Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
      return Files.write(file, Zip.of(entries));
    } catch (IOException e) {
      throw Failure.badInput(
          "Cannot write %s: %s".formatted(file, e), "Choose a folder that you can write to.");
    }
  }

  private static byte[] fill(String template, Build build) {
    return String.format(Locale.ROOT, template, Shop.APP_ID, build.number).getBytes(UTF_8);
  }
}
