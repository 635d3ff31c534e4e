package dev.devicedrive.sandbox.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.sandbox.http.Zip;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shell's {@code find}, {@code stat}, {@code ls}, {@code cat} and {@code base64}. */
final class FileCommands {
  private static final int FOLDER_BYTES = 4096;

  private final DeviceFiles files = DeviceFiles.of(false);
  private final String home;

  /** {@code home} is the app's private folder under {@code run-as}, and empty otherwise. */
  FileCommands(String home) {
    this.home = home;
  }

  String run(List<String> words) {
    List<String> args = words.subList(1, words.size());
    List<String> paths = args.stream().filter(arg -> !arg.startsWith("-")).toList();
    try {
      return switch (words.get(0)) {
        case "find" -> find(args);
        case "stat" -> stat(args);
        case "ls" -> list(paths.isEmpty() ? "." : paths.get(0));
        case "cat" ->
            paths.stream()
                .map(p -> new String(files.read(existing(p)), UTF_8))
                .collect(Collectors.joining());
        case "base64" ->
            Shell.lines(
                paths.stream()
                    .map(
                        p ->
                            Base64.getMimeEncoder(76, new byte[] {'\n'})
                                .encodeToString(files.read(existing(p)))));
        default -> throw new DeviceFault("inaccessible or not found");
      };
    } catch (DeviceFault fault) {
      throw new DeviceFault(words.get(0) + ": " + fault.reason());
    }
  }

  private String find(List<String> args) {
    String start = args.isEmpty() ? "." : args.get(0);
    String root = existing(start);
    int exec = args.contains("-exec") ? args.indexOf("-exec") : args.size();
    Stream<String> found = files.walk(root).stream();
    for (int i = 1; i < exec; i += 2) {
      found = narrow(found, root, args.get(i), i + 1 < exec ? args.get(i + 1) : "");
    }
    String stem = start.replaceFirst("/+$", "");
    Stream<String> names =
        found.map(path -> path.equals(root) ? start : stem + path.substring(root.length()));
    if (exec == args.size()) {
      return Shell.lines(names);
    }
    List<String> command = args.subList(exec + 1, Math.max(exec + 1, args.size() - 1));
    if (command.isEmpty() || !List.of("+", ";").contains(args.get(args.size() - 1))) {
      throw new DeviceFault("-exec without + or ;");
    }
    return names
        .map(name -> run(command.stream().map(word -> word.equals("{}") ? name : word).toList()))
        .collect(Collectors.joining());
  }

  private Stream<String> narrow(Stream<String> paths, String root, String test, String value) {
    if (test.equals("-type")) {
      return paths.filter(path -> value.equals(files.isFolder(path) ? "d" : "f"));
    }
    if (!(test + " " + value).matches("-m(in|ax)depth \\d{1,3}")) {
      throw new DeviceFault("the simulated shell does not support '" + test + "'");
    }
    long limit = depth(root) + Integer.parseInt(value);
    return paths.filter(
        path -> test.equals("-mindepth") ? depth(path) >= limit : depth(path) <= limit);
  }

  private String stat(List<String> args) {
    if (args.size() < 3 || !args.get(0).equals("-c")) {
      throw new DeviceFault("the simulated shell needs -c FORMAT PATH");
    }
    return Shell.lines(args.stream().skip(2).map(name -> describe(args.get(1), name)));
  }

  private String describe(String format, String name) {
    String path = existing(name);
    boolean folder = files.isFolder(path);
    return format
        .replace("%F", folder ? "directory" : "regular file")
        .replace("%s", String.valueOf(folder ? FOLDER_BYTES : files.read(path).length))
        .replace("%Y", String.valueOf(Zip.MODIFIED.toEpochSecond(ZoneOffset.UTC)))
        .replace("%n", name);
  }

  private String list(String name) {
    String path = existing(name);
    return files.isFolder(path)
        ? Shell.lines(
            files.walk(path).stream()
                .filter(inner -> depth(inner) == depth(path) + 1)
                .map(inner -> inner.substring(path.length() + 1)))
        : name + "\n";
  }

  private String existing(String name) {
    String path = DeviceFiles.resolve(home, name);
    boolean own = !home.isEmpty() && (path + "/").startsWith(home + "/");
    if (!own && !path.startsWith("/sdcard")) {
      throw new DeviceFault(name + ": Permission denied");
    }
    if (files.walk(path).isEmpty()) {
      throw DeviceFiles.missing(name);
    }
    return path;
  }

  private static long depth(String path) {
    return path.chars().filter(c -> c == '/').count();
  }
}
