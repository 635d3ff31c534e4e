package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.insight.inspect.DeviceProbe;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A container on Android. The shell is tried first: there we do the quoting, and learn a file's
 * kind and size before fetching it, whereas some versions of pullFile make the file world-writable.
 */
final class AndroidStorage implements ContainerStorage {
  private static final String FORMAT = "%F|%s|%Y|%n";
  private static final Pattern STAT =
      Pattern.compile("([a-z ]+)\\|(\\d{1,18})\\|(\\d{1,11})\\|(.+)");

  /** Versions of pullFile put the path into a shell line, badly quoted or not at all. */
  private static final Pattern SHELL_SYNTAX =
      Pattern.compile("['\"`$;&|<>*?{}!~#]|(^|[/ ])\\.\\.($|[/ ])| /| -\\w");

  private final DeviceProbe probe;
  private final AppContainer appContainer;
  private final boolean external;
  private final String root;

  private record Stat(String kind, long bytes, Instant modified, String name) {
    boolean isFolder() {
      return kind.equals("directory");
    }

    boolean isFile() {
      return kind.startsWith("regular");
    }
  }

  AndroidStorage(DeviceProbe probe, AppContainer appContainer) {
    this.probe = probe;
    this.appContainer = appContainer;
    this.external = appContainer.container() == AppContainer.Container.EXTERNAL_FILES;
    this.root =
        switch (appContainer.container()) {
          case DOCUMENTS -> "files";
          case CACHE -> "cache";
          case TMP -> "cache/tmp";
          case EXTERNAL_FILES ->
              (appContainer.user() == 0 ? "/sdcard" : "/storage/emulated/" + appContainer.user())
                  + "/Android/data/"
                  + appContainer.appId()
                  + "/files";
          case LIBRARY -> throw appContainer.lacking("Android");
        };
  }

  @Override
  public List<FileEntry> list() {
    try {
      return stats(run("find", List.of(root, "-exec", "stat", "-c", FORMAT, "{}", "+"))).stream()
          .filter(it -> it.name().startsWith(root + "/") && (it.isFile() || it.isFolder()))
          .map(
              it ->
                  new FileEntry(
                      it.name().substring(root.length() + 1),
                      it.isFolder(),
                      it.bytes(),
                      it.modified()))
          .toList();
    } catch (Failure failure) {
      DeviceProbe.rethrowIfFatal(failure);
      if (external && probe.direct().isEmpty()) {
        return ZipListing.entries(new FileTransfer(probe).folder(root + "/"), "files", false);
      }
      throw failure.code() == ErrorCode.UNSUPPORTED
          ? Failure.unsupported(
              "Listing an app's private files needs the shell. " + failure.getMessage(),
              "A file can still be read by its path. " + failure.next())
          : failure;
    }
  }

  @Override
  public byte[] read(String path) {
    String file = root + "/" + path;
    List<Stat> pathStats;
    try {
      pathStats = statsAlong(path);
    } catch (Failure failure) {
      DeviceProbe.rethrowIfFatal(failure);
      if (AppFiles.saysMissing(failure)) {
        throw failure;
      }
      return pull(path, failure);
    }
    check(pathStats);
    try {
      byte[] bytes =
          FileTransfer.decode(run("base64", List.of(file)), FileTransfer.FILE_BYTES, "file");
      if (bytes.length == 0 && pathStats.get(pathStats.size() - 1).bytes() > 0) {
        throw DeviceProbe.unreadable("base64");
      }
      return bytes;
    } catch (Failure failure) {
      DeviceProbe.rethrowIfFatal(failure);
      return pull(path, failure);
    }
  }

  /** Each folder on the way, and the file. */
  private List<Stat> statsAlong(String path) {
    List<String> words = new ArrayList<>(List.of("-c", FORMAT));
    StringBuilder reached = new StringBuilder(root);
    for (String name : path.split("/", -1)) {
      words.add(reached.append('/').append(name).toString());
    }
    List<Stat> pathStats = stats(run("stat", words));
    if (pathStats.size() != words.size() - 2) {
      throw AppFiles.missing();
    }
    return pathStats;
  }

  private static void check(List<Stat> pathStats) {
    Stat file = pathStats.get(pathStats.size() - 1);
    if (!pathStats.stream().allMatch(it -> it.isFile() || it.isFolder())) {
      throw AppFiles.link();
    }
    if (file.isFolder()) {
      throw AppFiles.folder();
    }
    if (file.bytes() > FileTransfer.FILE_BYTES) {
      throw FileTransfer.tooLarge("file", FileTransfer.FILE_BYTES);
    }
  }

  private byte[] pull(String path, Failure noShell) {
    // The driver would run the same adb, and fail the same way.
    if (probe.direct().isPresent()) {
      throw noShell;
    }
    if (SHELL_SYNTAX.matcher(path).find()) {
      throw Failure.badInput(
          "A name with shell characters is read only through the shell, which failed.",
          noShell.code() == ErrorCode.UNSUPPORTED
              ? noShell.getMessage() + " " + noShell.next()
              : "Check the name, and that the app is debuggable.");
    }
    if (!external && appContainer.user() != 0) {
      throw noShell;
    }
    return new FileTransfer(probe)
        .file((external ? "" : "@" + appContainer.appId() + "/") + root + "/" + path);
  }

  private String run(String command, List<String> arguments) {
    if (external) {
      return probe.shell(command, arguments);
    }
    List<String> words = new ArrayList<>(List.of(appContainer.appId()));
    if (appContainer.user() != 0) {
      words.addAll(List.of("--user", String.valueOf(appContainer.user())));
    }
    words.add(command);
    words.addAll(arguments);
    return probe.shell("run-as", words);
  }

  /** Before Android 7 a command that fails still exits with 0, and prints its error as output. */
  private static List<Stat> stats(String output) {
    List<Stat> stats =
        output
            .lines()
            .map(STAT::matcher)
            .filter(Matcher::matches)
            .map(
                it ->
                    new Stat(
                        it.group(1),
                        Long.parseLong(it.group(2)),
                        Instant.ofEpochSecond(Long.parseLong(it.group(3))),
                        it.group(4)))
            .toList();
    if (stats.isEmpty()) {
      throw DeviceProbe.shellError(output);
    }
    return stats;
  }
}
