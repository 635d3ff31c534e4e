package dev.devicedrive.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.install.Machine.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LauncherTest extends OnMachine {
  private static final String ARCHIVE = "-XX:SharedArchiveFile=";

  @Test
  void buildsOnceOutsideThePluginAndBecomesJavaInTheCallersFolder() throws Exception {
    List<Path> before = Machine.tree(machine.checkout);
    Process process = machine.start(machine.launcher(), "run", "a b", "*", "");
    process.getOutputStream().write("request\n".getBytes(UTF_8));
    Result first = Machine.finish(process);

    assertThat(first.err()).contains("building");
    assertThat(first.out())
        .containsSequence("run", "a b", "*", "")
        .contains("jar=one", "stdin=request", "pid=" + first.pid(), "folder=" + machine.home)
        .contains("-Ddevicedrive.home=" + machine.checkout)
        .noneMatch(line -> line.contains("maven") || line.contains("building"));
    assertThat(machine.launch().err()).isEmpty();
    assertThat(machine.builds()).hasSize(1);
    assertThat(Machine.tree(machine.checkout)).isEqualTo(before);
  }

  @Test
  void noticesAChangeThatKeepsSizeAndTimeAndARenamedFile() throws Exception {
    Path source = machine.checkout.resolve("src/main/App");
    FileTime time = Files.getLastModifiedTime(source);
    machine.launch();
    machine.source("two");
    Files.setLastModifiedTime(source, time);
    assertThat(machine.launch().out()).contains("jar=two");

    Machine.write(source.resolveSibling("a"), "");
    machine.launch();
    Files.move(source.resolveSibling("a"), source.resolveSibling("b"));
    machine.launch();
    assertThat(machine.builds()).hasSize(4);
  }

  @Test
  void aBuildInOneCopyServesAnother() throws Exception {
    Result build = machine.launch("build");
    assertThat(build.exit()).isZero();
    assertThat(build.out()).isEmpty();

    Path copy = machine.base.resolve("host's copy");
    Machine.copy(machine.checkout, copy);
    Result start = machine.run(copy.resolve("scripts/device-drive"));
    assertThat(start.err()).isEmpty();
    assertThat(start.out()).contains("-Ddevicedrive.home=" + copy);
    assertThat(Path.of(start.after(ARCHIVE))).isRegularFile();
  }

  @Test
  void theHelpOnBuildComesFromJava() throws Exception {
    assertThat(machine.launch("build", "--help").out()).containsSequence("build", "--help");
  }

  @Test
  void worksThroughAChainOfLinks() throws Exception {
    Files.createSymbolicLink(machine.bin.resolve("a"), machine.bin.relativize(machine.launcher()));
    Files.createSymbolicLink(machine.home.resolve("b"), machine.bin.resolve("a"));
    assertThat(machine.run("/bin/sh", "b").out())
        .contains("jar=one", "-Ddevicedrive.home=" + machine.checkout);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void javaGetsUtf8UnderAnAsciiOrMissingLocale() throws Exception {
    assertThat(machine.launch().out()).contains("charmap=UTF-8");
    machine.environment.put("LANG", "xx_XX.UTF-8");
    assertThat(machine.launch().out()).contains("charmap=UTF-8");
  }

  @Test
  void theUsersCollectorStandsAlone() throws Exception {
    assertThat(machine.launch().out()).contains("-XX:+UseSerialGC");
    machine.environment.put("JAVA_TOOL_OPTIONS", "-Xmx1g -XX:+UseG1GC");
    assertThat(machine.launch().out()).contains("jar=one").doesNotContain("-XX:+UseSerialGC");
  }

  @Test
  void aHookIsSilentAndBuildsNothingUntilThereIsAJar() throws Exception {
    assertSilent(machine.launch("hook", "validate-userintent"));
    assertThat(machine.home).isEmptyDirectory();

    machine.launch("build");
    Result hook = machine.launch("hook", "x");
    assertThat(hook.out()).containsSequence("hook", "x");

    Files.delete(machine.bin.resolve("java"));
    assertSilent(machine.launch("hook", "x"));
  }

  @Test
  void eachJvmGetsItsOwnArchiveTrainedWithoutTheUsersSettings() throws Exception {
    machine.launch("build");
    String old = machine.launch().after(ARCHIVE);
    Path jdk = machine.jdk("17.0.3");
    machine.environment.put("JAVA_HOME", jdk.toString());
    machine.environment.put("KOBITON_API_KEY", "marker");

    assertThat(machine.launch().out()).noneMatch(line -> line.startsWith(ARCHIVE));
    machine.settle();
    assertThat(machine.launch().after(ARCHIVE)).isNotEqualTo(old);
    assertThat(Files.readAllLines(jdk.resolve("trained-with")))
        .contains("DEVICE_DRIVE_PROVIDERS=sandbox")
        .doesNotContain("KOBITON_API_KEY=marker", "HOME=" + machine.home);
  }

  @Test
  void aPrebuiltJarNeedsNoCompilerAndANewOneGetsANewArchive() throws Exception {
    Files.delete(machine.base.resolve("jdk 17.0.2/bin/javac"));
    Machine.write(machine.checkout.resolve("device-drive.jar"), "old");
    assertThat(machine.launch().out()).contains("jar=old");
    machine.settle();
    assertThat(Path.of(machine.launch().after(ARCHIVE))).isRegularFile();

    Machine.write(machine.checkout.resolve("device-drive.jar"), "new");
    assertThat(machine.launch().out())
        .contains("jar=new")
        .noneMatch(line -> line.startsWith(ARCHIVE));
    assertThat(machine.builds()).isEmpty();
  }

  @Test
  void anUnwritableCacheStopsABuildButNotAPrebuiltJar() throws Exception {
    Machine.write(machine.home.resolve(".cache"), "a file");
    Result build = machine.launch();
    assertThat(build.exit()).isOne();
    assertThat(build.err()).contains("cannot write", "XDG_CACHE_HOME");

    Machine.write(machine.checkout.resolve("device-drive.jar"), "prebuilt");
    Result start = machine.launch();
    assertThat(start.out()).contains("jar=prebuilt");
    assertThat(start.err()).isEmpty();
  }

  @Test
  void theRootMcpJsonStartsItInACheckoutAndInAPlugin() throws Exception {
    String script =
        Json.MAPPER.readTree(Path.of(".mcp.json")).at("/mcpServers/device-drive/args/1").asString();
    assertThat(machine.run("/bin/sh", "-c", "cd '../my plugin'; " + script).out())
        .contains("jar=one");
    machine.environment.put("CLAUDE_PLUGIN_ROOT", machine.checkout.toString());
    assertThat(machine.run("/bin/sh", "-c", script).out()).contains("folder=" + machine.home);
  }

  private static void assertSilent(Result result) {
    assertThat(result).isEqualTo(new Result(0, result.pid(), List.of(), ""));
  }
}
