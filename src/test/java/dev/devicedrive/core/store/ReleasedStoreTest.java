package dev.devicedrive.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Stores as released versions wrote them, which every later version must open whole. A fixture is
 * never edited: a release that changes a format adds its own.
 */
class ReleasedStoreTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0", "0.2.0"})
  void everyKindOfFileStillOpens(String release) throws IOException {
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_SECRET_PASSWORD", "any-password");
    Path store = copy(release, launch.workspace().resolve(".kobiton"));
    String start =
        StoredText.json(store.resolve("ledger/sandbox.json")).findValuesAsString("id").stream()
            .filter(id -> id.startsWith("start-"))
            .findFirst()
            .orElseThrow();
    try (ServerClient server = launch.startInProcess()) {
      JsonNode listed = server.call("listSessions").ok().json();
      assertThat(listed.has("errors")).isFalse();
      assertThat(listed.findValuesAsString("outcome"))
          .containsExactly("terminated", "done", "done");
      String driven = listed.at("/sessions/2/sessionId").asString();
      assertThat(server.call("getSession", Map.of("sessionId", driven)).ok().field("reason"))
          .isEqualTo("The cart is open");
      assertThat(
              server
                  .call(
                      "saveTestCase", Map.of("sessionId", driven, "name", "again", "cloud", false))
                  .ok()
                  .field("steps"))
          .isEqualTo("3");
      assertThat(server.call("triageSession", Map.of("sessionId", start)).ok().field("cause"))
          .isEqualTo("cooldown_collision");

      JsonNode graph = server.readJson("automobile:navigation/graph?appId=dev.devicedrive.shop");
      assertThat(graph.findValuesAsString("screenName"))
          .containsExactly("Sign in", "Products", "Cart");
      assertThat(graph.get("edges")).hasSize(2);
      assertThat(
              server
                  .readJson("automobile:test-timings?lookbackDays=36500")
                  .at("/testTimings/0/testMethod")
                  .asString())
          .isEqualTo("cart");
      assertThat(
              server
                  .readJson("automobile:performance-results")
                  .at("/results/0/metrics/frameCount")
                  .asInt())
          .isPositive();

      assertThat(
              server
                  .call("runTestCase", "{'name':'shop/cart','app':'kobiton-store:v2'}")
                  .ok()
                  .json()
                  .at("/results/0/status")
                  .asString())
          .isEqualTo("healed");
      assertThat(
              server
                  .readJson("automobile:navigation/graph?appId=dev.devicedrive.shop")
                  .get("nodes"))
          .as("the stored screens are still recognised")
          .hasSize(3);

      Finished report = launch.runInProcess("report", driven);
      assertThat(report.exitCode()).as(report.toString()).isZero();
      assertThat(StoredText.of(store.resolve("sessions/" + driven + "/report.html")))
          .contains("Sign in and open the cart", "NOT_FOUND", "data:image/png");
    }
  }

  private static Path copy(String release, Path to) throws IOException {
    Path from = Path.of("src/test/resources/stores", release);
    List<Path> files;
    try (Stream<Path> walk = Files.walk(from)) {
      files = walk.filter(Files::isRegularFile).toList();
    }
    for (Path file : files) {
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
    return to;
  }
}
