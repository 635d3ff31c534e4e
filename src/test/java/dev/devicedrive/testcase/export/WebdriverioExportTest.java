package dev.devicedrive.testcase.export;

import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("backends")
class WebdriverioExportTest extends ExportContract {
  @Override
  String format() {
    return "webdriverio";
  }

  @Override
  Finished execute(String source, Path folder, Map<String, String> environment) throws IOException {
    Path file = Files.writeString(folder.resolve("exported.test.mjs"), source);
    ProcessBuilder command =
        new ProcessBuilder(Backends.node().toString(), "--test", file.toString())
            .directory(folder.toFile());
    command.environment().clear();
    command.environment().putAll(environment);
    Path link = Files.createSymbolicLink(folder.resolve("node_modules"), Backends.nodeModules());
    try {
      return Finished.run(command, new byte[0]);
    } finally {
      Files.delete(link);
    }
  }
}
