package dev.devicedrive.core.store;

import static dev.devicedrive.testing.Fixtures.redacted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 256 << 10, 700_001})
  void aFileOfAnySizeIsWrittenWholeIntoANewFolderAndLeavesNoDraft(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    Path file = folder.resolve("a/b/file");

    AtomicFiles.write(file, bytes);

    assertThat(file).hasBinaryContent(bytes);
    assertThat(file.getParent().toFile().list()).containsExactly("file");
  }

  @Test
  void linesAreAddedToALogInANewFolder() {
    Path log = folder.resolve("a/log");

    AtomicFiles.appendLine(log, redacted("one"));
    AtomicFiles.appendLine(log, redacted("two"));

    assertThat(log).hasContent("one\ntwo\n");
  }

  @Test
  void aFileInTheFoldersPlaceIsNamedAsTheCause() throws IOException {
    Path file = Files.createFile(folder.resolve("a")).resolve("file");

    assertThatThrownBy(() -> AtomicFiles.write(file, redacted("text")))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("a file stands where a folder is needed");
  }
}
