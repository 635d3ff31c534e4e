package dev.devicedrive.install;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test of the shell scripts a fresh {@link Machine}. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnMachine {
  Machine machine;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    assumeFalse(OS.WINDOWS.isCurrentOs(), "These are the POSIX scripts.");
    machine = new Machine(folder);
  }

  @AfterEach
  @Timeout(60)
  void tearDown() throws Exception {
    if (machine != null) {
      machine.settle();
      // JUnit would log a warning for each link that leads out of its folder.
      for (Path program : Machine.tree(machine.bin)) {
        if (Files.isSymbolicLink(program)) {
          Files.delete(program);
        }
      }
    }
  }
}
