package dev.devicedrive.testcase.export;

import dev.devicedrive.testing.Backends;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("backends")
class WebdriverioExportTest extends ExportContract {
  private final List<Path> links = new ArrayList<>();

  @AfterAll
  void unlinkTheModules() throws IOException {
    for (Path link : links) {
      Files.delete(link);
    }
  }

  @Override
  String format() {
    return "webdriverio";
  }

  @Override
  List<String> prepare(String source, Path folder) throws IOException {
    links.add(Files.createSymbolicLink(folder.resolve("node_modules"), Backends.nodeModules()));
    Path file = Files.writeString(folder.resolve("exported.test.mjs"), source);
    return List.of(Backends.node().toString(), "--test", file.toString());
  }
}
