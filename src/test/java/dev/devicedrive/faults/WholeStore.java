package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A workspace's {@code .kobiton/}, every file of which was found to be whole. */
record WholeStore(Path root, List<SessionRecord> sessions) {
  static WholeStore in(Path workspace) {
    Path root = workspace.resolve(".kobiton");
    try (Stream<Path> files = Files.walk(root)) {
      files.filter(Files::isRegularFile).forEach(WholeStore::assertWhole);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Workspace place = new Workspace(new Settings(Map.of(), workspace), null);
    SessionStore.Contents contents = new SessionStore(place, new Redactor()).contents();
    assertThat(contents.damaged()).isEmpty();
    return new WholeStore(
        root, contents.sessions().stream().map(SessionStore.Stored::record).toList());
  }

  List<String> sessionIds() {
    return sessions.stream().map(SessionRecord::sessionId).toList();
  }

  List<String> open() {
    return sessions.stream()
        .filter(record -> record.end() == null)
        .map(SessionRecord::sessionId)
        .toList();
  }

  List<Long> numbersOfEnded() {
    return sessions.stream()
        .filter(record -> record.end() != null)
        .map(SessionRecord::kobitonSessionId)
        .toList();
  }

  List<Long> endingsInLedger() {
    return StoredText.json(root.resolve("ledger/kobiton.json")).findValues("endings").stream()
        .flatMap(JsonNode::valueStream)
        .map(ending -> ending.path("kobitonSessionId").asLong())
        .toList();
  }

  private static void assertWhole(Path file) {
    String name = file.getFileName().toString();
    String text = StoredText.of(file);
    assertThat(name).doesNotContain(".damaged");
    boolean whole =
        switch (name.substring(name.lastIndexOf('.') + 1)) {
          case "json" -> Json.parse(text).filter(JsonNode::isObject).isPresent();
          case "jsonl" -> text.lines().allMatch(line -> Json.parse(line).isPresent());
          case "png" -> text.substring(Math.max(0, text.length() - 12)).contains("IEND");
          case "xml" ->
              text.strip().matches("(?s).*</(hierarchy|AppiumAUT|XCUIElementTypeApplication)>");
          case "html" -> text.strip().endsWith("</html>");
          case "log" -> text.isEmpty() || text.endsWith("\n");
          default -> true;
        };
    assertThat(whole).as("whether %s is whole", file).isTrue();
  }
}
