package dev.devicedrive.export;

import dev.devicedrive.testing.Backends;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("backends")
class WebdriverioExportTest extends ExportContract {
  @Override
  String format() {
    return "webdriverio";
  }

  @Override
  List<String> prepare(String source, Path folder) throws IOException {
    Files.createSymbolicLink(folder.resolve("node_modules"), Backends.nodeModules());
    Path file = Files.writeString(folder.resolve("exported.test.mjs"), source);
    return List.of(Backends.node().toString(), "--test", file.toString());
  }
}
