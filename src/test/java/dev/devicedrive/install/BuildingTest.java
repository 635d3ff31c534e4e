package dev.devicedrive.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Settings;
import dev.devicedrive.install.Machine.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildingTest extends OnMachine {
  @Test
  void aFailedBuildShowsItsLogAndIsTriedAgain() throws Exception {
    machine.source("broken source");
    Result result = machine.launch();
    assertThat(result.exit()).isOne();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("broken source", "build failed", "build.log");
    machine.launch();
    assertThat(machine.builds()).hasSize(2);
  }

  @Test
  void twoStartsAtOnceShareOneBuild() throws Exception {
    holdBuilds();
    Path sleep = Settings.ofProcess().program("sleep").orElseThrow();
    Machine.script(
        machine.bin.resolve("sleep"),
        "mkdir \"$HOME/slept\" && echo >\"$HOME/started\"; exec '" + sleep + "' .1");
    Process first = machine.start(machine.launcher());
    awaitSignal();
    Process second = machine.start(machine.launcher());
    awaitSignal();
    assertThat(machine.builds()).hasSize(1);
    releaseBuild();

    assertThat(Machine.finish(first).out()).contains("jar=one");
    assertThat(Machine.finish(second).out()).contains("jar=one");
    assertThat(machine.builds()).hasSize(1);
  }

  @Test
  void aLockWhoseProcessIsGoneOrAnotherProgramIsBroken() throws Exception {
    long gone = machine.launch("build").pid();
    Path entry = machine.entries().get(0);
    for (long holder : new long[] {gone, ProcessHandle.current().pid()}) {
      machine.settle();
      Files.delete(entry.resolve("device-drive.jar"));
      Files.createSymbolicLink(entry.resolve("jar.lock"), Path.of(Long.toString(holder)));
      assertThat(machine.launch().out()).contains("jar=one");
    }
    assertThat(machine.builds()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"setsid", "perl"})
  void theBuildOutlivesAHostThatKillsTheWholeProcessGroup(String detacher) throws Exception {
    if (detacher.equals("setsid")) {
      machine.install("setsid");
    }
    holdBuilds();
    Process launcher =
        machine.start(
            machine.bin.resolve("perl"),
            "-e",
            "setpgrp; exec {$ARGV[0]} @ARGV",
            machine.launcher().toString());
    awaitSignal();
    assertThat(machine.run("/bin/sh", "-c", "kill -9 -" + launcher.pid()).exit()).isZero();
    assertThat(Machine.finish(launcher).out()).isEmpty();
    releaseBuild();
    machine.settle();

    Result next = machine.launch();
    assertThat(next.err()).isEmpty();
    assertThat(next.out()).contains("jar=one");
    assertThat(machine.builds()).hasSize(1);
  }

  @Test
  void oldBuildsArePrunedButNotARunningServers() throws Exception {
    machine.launch("build");
    Path inUse = machine.entries().get(0);
    Process server = machine.start(machine.launcher());
    assertThat(server.getInputStream().read()).isPositive();
    for (int version = 0; version < 6; version++) {
      machine.source("version " + version);
      machine.launch("build");
    }
    assertThat(machine.entries()).hasSize(5).contains(inUse);
    assertThat(machine.launch().err()).isEmpty();
    Machine.finish(server);
  }

  private void holdBuilds() throws Exception {
    assertThat(machine.run(machine.bin.resolve("mkfifo"), "gate", "started").exit()).isZero();
  }

  private void awaitSignal() throws Exception {
    assertThat(machine.run(machine.bin.resolve("cat"), "started").out()).hasSize(1);
  }

  private void releaseBuild() throws Exception {
    Files.writeString(machine.home.resolve("gate"), "go");
  }
}
