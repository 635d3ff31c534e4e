package dev.devicedrive.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A scratch computer with the real scripts in a tiny checkout, and a fake Java and Maven. Its PATH
 * has only programs that macOS has too, and every path has a space.
 */
final class Machine {
  private static final String PROGRAMS =
      "sh cat cksum cp dirname env find grep gzip id ln locale ls mkdir mktemp mv nohup perl ps"
          + " readlink rm sed shasum sleep sort tail tar curl mkfifo";

  /** Reports how it was started, a fact a line, and plays its part in training. */
  private static final String JAVA =
      """
      for word; do
        case $word in
          -XshowSettings:*) echo "    java.home = ${0%/bin/java}" >&2; exit ;;
          -XX:DumpLoadedClassList=*) echo 'A id: 1' >"${word#*=}"; env >"${0%/bin/java}/trained-with" ;;
          -XX:SharedArchiveFile=*) [ "$1" = -Xshare:dump ] && echo classes >"${word#*=}" ;;
          *.jar) echo "jar=$(cat "$word")" ;;
        esac
        echo "$word"
      done
      printf '%s\\n' "java=$0" "pid=$$" "folder=$(pwd -P)" "charmap=$(locale charmap)"
      echo "stdin=$(cat)"
      """;

  /** "Compiles" the one source file, after a test's signal if there is a gate. */
  private static final String MAVEN =
      """
      [ "$*" = '-B -v' ] && echo "Apache Maven VERSION (abc)" && exit
      echo "maven VERSION: $*"
      echo "$JAVA_HOME" >>"$HOME/builds"
      if [ -p "$HOME/gate" ]; then echo >"$HOME/started"; cat "$HOME/gate"; fi
      grep broken src/main/App && exit 1
      mkdir target && cat src/main/App >target/device-drive.jar
      """;

  final Path base;
  final Path checkout;
  final Path home;
  final Path bin;
  final Map<String, String> environment = new HashMap<>();

  record Result(int exit, long pid, List<String> out, String err) {
    /** The rest of the one output line that starts so. */
    String after(String prefix) {
      return out.stream()
          .filter(line -> line.startsWith(prefix))
          .findFirst()
          .orElseThrow(() -> new AssertionError("No " + prefix + " in " + this))
          .substring(prefix.length());
    }
  }

  Machine(Path folder) throws IOException {
    base = folder.toRealPath();
    checkout = base.resolve("my plugin");
    home = Files.createDirectories(base.resolve("my home"));
    bin = Files.createDirectories(base.resolve("my bin"));
    for (String part : List.of("scripts", ".mvn", "mvnw")) {
      copy(Path.of(part), checkout.resolve(part));
    }
    write(checkout.resolve("pom.xml"), "<project/>");
    source("one");
    for (String program : PROGRAMS.split(" ", -1)) {
      install(program);
    }
    Files.createSymbolicLink(bin.resolve("java"), jdk("17.0.2").resolve("bin/java"));
    maven(bin.resolve("mvn"), "3.8.1");
    environment.putAll(Map.of("PATH", bin.toString(), "HOME", home.toString(), "LANG", "C"));
  }

  void install(String program) throws IOException {
    Path real = Settings.ofProcess().program(program).orElse(null);
    if (real != null) {
      Files.createSymbolicLink(bin.resolve(program), real);
    }
  }

  Path jdk(String version) throws IOException {
    Path jdk = base.resolve("jdk " + version);
    script(jdk.resolve("bin/java"), JAVA);
    script(jdk.resolve("bin/javac"), "");
    write(jdk.resolve("release"), "IMPLEMENTOR=\"A B\"\nJAVA_VERSION=\"" + version + "\"");
    return jdk;
  }

  static void maven(Path file, String version) throws IOException {
    script(file, MAVEN.replace("VERSION", version));
  }

  void source(String text) throws IOException {
    write(checkout.resolve("src/main/App"), text);
  }

  Path launcher() {
    return checkout.resolve("scripts/device-drive");
  }

  /** The JDK of each build so far. */
  List<String> builds() throws IOException {
    Path log = home.resolve("builds");
    return Files.exists(log) ? Files.readAllLines(log) : List.of();
  }

  /** The cached builds' folders. */
  List<Path> entries() throws IOException {
    try (Stream<Path> entries = Files.list(home.resolve(".cache/device-drive/builds"))) {
      return entries.toList();
    }
  }

  Result launch(String... arguments) throws Exception {
    return run(launcher(), arguments);
  }

  Result run(Object program, String... arguments) throws Exception {
    return finish(start(program, arguments));
  }

  Process start(Object program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  static Result finish(Process process) throws Exception {
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), process.pid(), out.lines().toList(), err);
  }

  /** Waits for the launcher's detached workers. */
  void settle() throws Exception {
    // Java sees neither a zombie's end nor a stranger's at once, so ps does the watching.
    String busy = "ps -A -ww -o args= | grep -F \"$MARK\" | grep -q -e worker.sh -e /scripts/";
    // A process has no arguments for a moment as it starts another program, so look twice.
    String loop = "while eval \"$BUSY\" || eval \"$BUSY\"; do sleep .1; done";
    ProcessBuilder wait = new ProcessBuilder("sh", "-c", loop);
    wait.environment().putAll(Map.of("BUSY", busy, "MARK", base + "/"));
    wait.start().waitFor();
  }

  static void script(Path file, String body) throws IOException {
    Files.deleteIfExists(file);
    write(file, "#!/bin/sh\n" + body);
    if (!file.toFile().setExecutable(true)) {
      throw new IOException("Cannot make " + file + " executable");
    }
  }

  static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  static List<Path> tree(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }

  static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    for (Path file : tree(from)) {
      Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
    }
  }
}
