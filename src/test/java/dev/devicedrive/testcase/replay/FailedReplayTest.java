package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.button;
import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static dev.devicedrive.testcase.replay.ScriptedApp.tap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a replay refuses to tap, and how it tells of a failure. */
class FailedReplayTest {
  private static ScriptedApp app;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    app = new ScriptedApp(scratch);
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource({
    "Accept, Accept, Accept none",
    "Post privately, Post privately, Post",
    "go, Accept, Accept none",
    "go, Pay $5, Pay $50",
    "Zustimmen, Zustimmen, Teilweise zustimmen"
  })
  void otherWordsUnderTheSameIdFailWithASuggestionAndNoTap(String target, String was, String now) {
    app.drive(List.of(screen("Terms", button(was, "go"))), tap(target)).save();

    JsonNode result = app.replay(screen("Terms", button(now, "go")));

    assertThat(result.path("status").asString()).isEqualTo("failed");
    assertThat(result.path("suggestion").asString()).isEqualTo("button " + Json.quote(now));
    assertThat(app.taps()).isZero();
    assertThat(app.status(screen("Terms", button(was + " now!", "go")))).isEqualTo("healed");
  }

  @Test
  void anIdThatHadTwoLabelsMustHaveTheOneOfItsStep() {
    String idle = screen("Timer", button("Start", "go"), line("Laps"));
    String running = screen("Timer", button("Stop", "go"), line("Laps"));
    app.drive(List.of(idle, running, idle), tap("go"), tap("go")).save();

    assertThat(app.status(idle, running, idle)).isEqualTo("passed");
    assertThat(app.replay(running, idle, running).path("step").asInt()).isOne();
    assertThat(app.taps()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'action':'tap','target':'Nothing'}",
        "{'action':'expect','text':'Paid'}",
        "{'action':'tap','target':'Pay','screen':'Checkout'}",
        "{'action':'tap','target':'Pay','then':'Thanks'}"
      })
  void aFailedStepHasOneNumberInTheReplyTheReportsAndTriage(String second) throws IOException {
    write("t", tap("Pay") + "," + second + "," + tap("Pay"));

    JsonNode run = app.run("t", screen("Cart", button("Pay", "pay")));
    JsonNode result = run.at("/results/0");
    JsonNode triage =
        app.server
            .call("triageSession", Map.of("sessionId", result.path("sessionId").asString()))
            .ok()
            .json();

    assertThat(result.path("step").asInt()).isEqualTo(2);
    assertThat(result.path("message").asString()).startsWith("Step 2 ");
    Path screenshot = Path.of(result.path("screenshot").asString());
    assertThat(screenshot).isNotEmptyFile();
    assertThat(triage.path("step").asInt()).isEqualTo(2);
    assertThat(triage.at("/evidence/0/detail").asString()).startsWith("Step 2 of the test failed");
    for (Path report :
        List.of(Path.of(run.path("report").asString()), screenshot.resolveSibling("report.html"))) {
      Document page = Jsoup.parse(report);
      assertThat(page.select(".card .number").eachText())
          .startsWith("1", "2")
          .containsOnly("1", "2");
      assertThat(page.select(".card.bad .number").eachText()).containsExactly("2");
    }
  }

  @Test
  void aReplyThatIsCutStillLeadsWithTheVerdictTheCountsAndTheFailure() {
    // Long names reach the reply's limit with few sessions.
    String suite = String.join("/", Collections.nCopies(7, "s".repeat(80)));
    int passing = Limits.REPLY_CHARS / suite.length();
    for (int i = 0; i < passing; i++) {
      write(suite + "/a" + i, "{'action':'expect','text':'Cart'}");
    }
    write(suite + "/z", "{'action':'expect','text':'Paid','timeoutMs':0}");

    JsonNode run = app.run(suite, screen("Cart"));

    assertThat(run.has("truncated")).isTrue();
    assertThat(run.propertyNames()).startsWith("status", "counts", "results");
    assertThat(run.path("status").asString()).isEqualTo("failed");
    assertThat(run.path("counts"))
        .hasToString(
            "{\"passed\":" + passing + ",\"healed\":0,\"flaky\":0,\"failed\":1,\"error\":0}");
    assertThat(run.at("/results/0/test").asString()).isEqualTo(suite + "/z");
  }

  private static void write(String name, String steps) {
    String test = "{'start':{'platformName':'Android'},'steps':[" + steps + "]}";
    Fixtures.write(Shopping.file(app.server.workspace(), name), test.replace('\'', '"'));
  }

  @Test
  void aTargetOfSeveralPartsIsHealedOnlyIfAllOfThemSayTheSame() {
    Function<String, String> shop =
        label -> screen("Shop", button(label.replace("/", Labels.JOINT), "pay"));
    app.drive(List.of(shop.apply("Checkout/$10")), tap("Checkout" + Labels.JOINT + "$10")).save();

    JsonNode dearer = app.replay(shop.apply("Checkout/$9,000"));

    assertThat(dearer.path("suggestion").asString()).contains("Checkout");
    assertThat(app.taps()).isZero();
    assertThat(app.status(shop.apply("Check out/$10"))).isEqualTo("healed");
  }
}
