package dev.devicedrive.device.provider.chrome;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The temporary folder for everything that one chromedriver and its Chrome write. */
record ChromeTempFolder(Path folder) {
  static final String PREFIX = "dd-chrome";
  private static final int DELETE_ATTEMPTS = 5;

  /** Chrome makes a socket 45 characters below TMPDIR, and a socket's path holds 107. */
  private static final int LONGEST_TMPDIR = 60;

  static ChromeTempFolder in(Path parent) throws IOException {
    return new ChromeTempFolder(Files.createTempDirectory(parent, PREFIX).toAbsolutePath());
  }

  /**
   * The folder at a path from a stored session, but only if we made it, since it is going to be
   * deleted.
   */
  static Optional<ChromeTempFolder> at(String path) {
    try {
      Path folder = Path.of(path);
      ChromeTempFolder tempFolder = new ChromeTempFolder(folder);
      boolean ours =
          String.valueOf(folder.getFileName()).matches(PREFIX + "\\d+")
              && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
              && Files.isRegularFile(tempFolder.log());
      return ours ? Optional.of(tempFolder) : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  String profileFlag() {
    return "--user-data-dir=" + folder.resolve("profile");
  }

  /**
   * Kills the Chrome that uses this profile. Searching by profile finds it even after its driver
   * has died.
   */
  void killBrowser() {
    String flag = profileFlag();
    ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(flag))
        .forEach(ChromeTempFolder::killTree);
  }

  /** The children are found first, since they lose their parent when it dies. */
  static void killTree(ProcessHandle parent) {
    List<ProcessHandle> children = parent.isAlive() ? parent.descendants().toList() : List.of();
    parent.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  /** A file and not a pipe, so that the driver can outlive us. */
  Path log() {
    return folder.resolve("chromedriver.log");
  }

  String output() {
    try {
      return new String(Files.readAllBytes(log()), UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }

  /** Points temporary files, crash reports and caches here, and not at the user's home. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    String here = folder.toString();
    List.of("TEMP", "TMP", "CHROME_CONFIG_HOME").forEach(name -> variables.put(name, here));
    if (here.length() <= LONGEST_TMPDIR) {
      variables.put("TMPDIR", here);
    }
    return variables;
  }

  /** Tries more than once, since a process that was just killed may still add a file. */
  void delete() {
    for (int attempt = 0; attempt < DELETE_ATTEMPTS && Files.exists(folder); attempt++) {
      try (Stream<Path> paths = Files.walk(folder)) {
        paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      } catch (IOException | UncheckedIOException e) {
        Thread.onSpinWait();
      }
    }
  }
}
