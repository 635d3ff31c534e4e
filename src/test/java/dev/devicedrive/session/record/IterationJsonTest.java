package dev.devicedrive.session.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

class IterationJsonTest {
  static List<Path> releasedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/stores"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("iter-.*\\.json"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releasedFiles")
  void aReleasedFileIsReadWholeAndWrittenAgainByteForByte(Path file) throws IOException {
    String stored = Files.readString(file);
    ObjectNode json = Json.MAPPER.readTree(stored).asObject();

    ObjectNode written =
        switch (file.getFileName().toString().split("\\.", -1)[1]) {
          case "request" ->
              IterationJson.write(
                  IterationJson.readRequest(json).orElseThrow(),
                  Instant.parse(json.path("at").asString()),
                  IterationJson.readTestStep(json));
          case "control" -> IterationJson.write(IterationJson.readVerdict(json));
          default -> IterationJson.write(IterationJson.readOutcome(json));
        };

    assertThat(Json.pretty(written)).isEqualTo(stored);
  }
}
