package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the Android SDK and the user's emulators are. Finding them runs nothing. */
record AndroidSdk(Settings settings, Path root, Path adb) {
  private static final Pattern API_LEVEL =
      Pattern.compile("(?m)^target\\s*=\\s*android-(\\d{2})\\b");
  private static final int FIRST_API_LEVEL = 21;

  /** Android's version at each API level from the first. Later levels have one version each. */
  private static final List<String> VERSIONS =
      List.of("5.0", "5.1", "6.0", "7.0", "7.1", "8.0", "8.1", "9", "10", "11", "12", "12");

  /**
   * A whole SDK is preferred to an adb on PATH, which may have no emulator or build tools beside
   * it.
   */
  static Optional<AndroidSdk> find(Settings settings) {
    Stream<Path> roots =
        Stream.of(
                below(settings, "ANDROID_HOME", ""),
                below(settings, "ANDROID_SDK_ROOT", ""),
                below(settings, "HOME", "Library/Android/sdk"),
                below(settings, "HOME", "Android/Sdk"),
                below(settings, "LOCALAPPDATA", "Android/Sdk"))
            .flatMap(Optional::stream);
    return roots
        .flatMap(
            root ->
                program(root.resolve("platform-tools"), "adb")
                    .map(adb -> new AndroidSdk(settings, root, adb))
                    .stream())
        .findFirst()
        .or(() -> settings.program("adb").map(adb -> new AndroidSdk(settings, rootOf(adb), adb)));
  }

  Optional<Path> emulator() {
    return program(root.resolve("emulator"), "emulator").or(() -> settings.program("emulator"));
  }

  /** The driver reads and checks app files with these. */
  boolean hasBuildTools() {
    String[] versions = root.resolve("build-tools").toFile().list();
    return versions != null && versions.length > 0;
  }

  /** The Android version of an emulator, from its file; empty if that does not tell. */
  String versionOf(String avd) {
    return Stream.of(
            below(settings, "ANDROID_AVD_HOME", ""),
            below(settings, "ANDROID_USER_HOME", "avd"),
            Optional.of(settings.home().resolve(".android/avd")))
        .flatMap(Optional::stream)
        .flatMap(
            folder -> API_LEVEL.matcher(ProgramRunner.read(folder.resolve(avd + ".ini"))).results())
        .map(level -> Integer.parseInt(level.group(1)))
        .filter(level -> level >= FIRST_API_LEVEL)
        .map(
            level ->
                level - FIRST_API_LEVEL < VERSIONS.size()
                    ? VERSIONS.get(level - FIRST_API_LEVEL)
                    : String.valueOf(level - 20))
        .findFirst()
        .orElse("");
  }

  private static Optional<Path> below(Settings settings, String variable, String path) {
    try {
      return settings
          .get(variable)
          .map(folder -> settings.currentFolder().resolve(folder).resolve(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static Optional<Path> program(Path folder, String name) {
    return Stream.of(name, name + ".exe")
        .map(folder::resolve)
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** The driver looks for adb in the root's platform-tools, and in the root itself. */
  private static Path rootOf(Path adb) {
    Path folder = adb.toAbsolutePath().resolve("..").normalize();
    try {
      Path real = adb.toRealPath().resolve("..").normalize();
      return real.endsWith("platform-tools") ? real.resolve("..").normalize() : folder;
    } catch (IOException e) {
      return folder;
    }
  }
}
