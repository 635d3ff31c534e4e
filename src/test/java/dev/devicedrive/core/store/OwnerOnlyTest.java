package dev.devicedrive.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OwnerOnlyTest {
  @TempDir Path scratch;

  @Test
  void everythingStoredButTestsIsClosedToOtherUsers() throws IOException {
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      String id = server.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      server.call("act", "{'steps':[{'action':'tap','target':'Browse as guest'}]}").ok();
      server.call("control", "{'status':'done','reason':'Seen'}").ok();
      server.call("saveTestCase", Map.of("sessionId", id, "name", "shop/guest")).ok();
      server.call("runTestCase", Map.of("name", "shop/guest")).ok();

      Path store = server.workspace().resolve(".kobiton");
      for (String folder : List.of("sessions", "runs", "ledger", "navigation")) {
        assertThat(modesIn(store.resolve(folder)))
            .as(folder)
            .containsOnly("rwx------", "rw-------");
      }
      Path usual = Files.createDirectory(scratch.resolve("usual"));
      Files.createFile(usual.resolve("file"));
      assertThat(modesIn(store.resolve("tests"))).isEqualTo(modesIn(usual));
    }
  }

  @Test
  void whatAnEarlierReleaseLeftOpenIsClosedButNotThroughALink() throws IOException {
    Launch launch = InProcessServer.in(scratch);
    Path store = launch.workspace().resolve(".kobiton");
    for (String name :
        List.of("sessions/a/iter-001.xml", "runs/b/report.html", "ledger/c.json", "tests/d.json")) {
      openFile(store.resolve(name));
    }
    Path outside = openFile(scratch.resolve("outside/file")).getParent();
    Path link = Files.createSymbolicLink(store.resolve("sessions/link"), outside);

    try (InProcessServer server = launch.startInProcess()) {
      server.call("listSessions").ok();
    }

    Files.delete(link);
    for (String folder : List.of("sessions", "runs", "ledger")) {
      assertThat(modesIn(store.resolve(folder))).as(folder).containsOnly("rwx------", "rw-------");
    }
    assertThat(modesIn(store.resolve("tests"))).containsOnly("rwxr-xr-x", "rw-r--r--");
    assertThat(modesIn(outside)).containsOnly("rwxr-xr-x", "rw-r--r--");
  }

  private Path openFile(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.createFile(file), PosixFilePermissions.fromString("rw-r--r--"));
    for (Path above = file.getParent(); !above.equals(scratch); above = above.getParent()) {
      Files.setPosixFilePermissions(above, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    return file;
  }

  private static Set<String> modesIn(Path folder) throws IOException {
    Set<String> modes = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
      }
    }
    return modes;
  }
}
