package dev.devicedrive.drivers;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.sandbox.SampleApps.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The sandbox's sample apps with a version of choice, and with all that a real driver reads. */
final class AppFiles {
  /** XCUITest refuses an app that does not say that it is built for a phone. */
  private static final String PLATFORMS =
      "<key>CFBundleSupportedPlatforms</key><array><string>iPhoneOS</string></array>";

  private AppFiles() {}

  static Path write(Path folder, boolean ios, Build build, int version) {
    String name = "shop-%s-%d.%s".formatted(build, version, ios ? "ipa" : "apk");
    Path file = folder.resolve(name.toLowerCase(Locale.ROOT));
    if (Files.exists(file)) {
      return file;
    }
    try (FileSystem archive = FileSystems.newFileSystem(SampleApps.write(file, build))) {
      Path manifest = archive.getPath(ios ? "Payload/Shop.app/Info.plist" : "AndroidManifest.xml");
      Files.writeString(
          manifest,
          Files.readString(manifest)
              .replaceFirst("(?<=versionCode=\"|<string>)\\d+", String.valueOf(version))
              .replace("</dict>", PLATFORMS + "</dict>"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
