package dev.devicedrive.device.provider.chrome;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The temporary folder for everything that one chromedriver and its Chrome write. */
record ChromeTempFolder(Path folder) {
  static final String PREFIX = "dd-chrome";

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
        .forEach(ChildProcess::killTree);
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

  void delete() {
    Folders.delete(folder);
  }
}
