package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.StoreCleaner;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Retries, shards, an app for each platform, and cleaning up. */
@Order(2)
class RunOptionsTest {
  private static final String SIGN_IN = "{'action':'expect','target':'Sign in'}";

  @TempDir Path scratch;

  @Test
  void aPassOnARetryIsFlakyEverywhere() throws IOException {
    try (ScriptedApp app = new ScriptedApp(scratch)) {
      app.write("t", "{'action':'expect','text':'Ready','timeoutMs':0}");
      app.hub.shows(screen("Loading")).after("DELETE.*", screen("Ready"));

      JsonNode run = app.server.call("runTestCase", "{'name':'t','retries':3}").ok().json();

      assertThat(run.path("status").asString()).isEqualTo("flaky");
      assertThat(run.at("/counts/flaky").asInt()).isOne();
      assertThat(run.at("/results/0/otherAttempts"))
          .singleElement()
          .asString()
          .contains("EXPECTATION_FAILED");
      assertThat(Path.of(run.path("report").asString()))
          .content()
          .contains("Flaky", "another attempt", "EXPECTATION_FAILED");
      assertThat(
              app.server
                  .readJson("automobile:test-timings")
                  .at("/testTimings/0/statusCounts/flaky")
                  .asInt())
          .isOne();

      app.hub.shows(screen("Loading"));
      Finished command =
          ServerProcess.in(scratch)
              .env(app.hub.environment())
              .run("run", "t", "--retries", "1", "--junit", "j.xml");

      assertThat(command.exitCode()).isZero();
      assertThat(command.stdout()).startsWith("flaky   t").contains("1 flaky");
      assertThat(command.stderr()).contains("Trying again, attempt 2 of 2", "flaky (1 of 1 done)");
      assertThat(app.server.workspace().resolve("j.xml"))
          .content()
          .contains("<flakyFailure", "failures=\"0\"", "Status: flaky");
    }
  }

  @Test
  void aTestThatNeverPassesStaysFailedThoughItsLastAttemptHadNoVerdict() {
    try (ScriptedApp app = new ScriptedApp(scratch)) {
      app.write("t", "{'action':'expect','text':'Ready','timeoutMs':0}");
      app.hub
          .shows(screen("Loading"))
          .on(
              "DELETE.*",
              command -> {
                app.hub.on("GET /source", MockHub.error(404, "invalid session id"));
                return MockHub.value(null);
              });

      JsonNode run = app.server.call("runTestCase", "{'name':'t','retries':2}").ok().json();

      assertThat(run.path("status").asString()).isEqualTo("failed");
      assertThat(run.at("/results/0/otherAttempts"))
          .hasSize(2)
          .allMatch(line -> line.asString().startsWith("SESSION_GONE"));
    }
  }

  @Test
  void shardsShareOutTheTestsAndTheirRows() {
    Launch launch = ServerProcess.in(scratch);
    Shopping.write(launch.workspace(), "a", "{'action':'expect','target':'${B}'}");
    Fixtures.write(
        Shopping.file(launch.workspace(), "b"),
        "{'start':{'udid':'sandbox-android'},'data':[{'N':1},{'N':2}],'steps':[%s]}"
            .formatted(SIGN_IN));

    Finished first = launch.runInProcess("run", ".", "--shard", "1/2", "--var", "B=Sign in");
    Finished second = launch.runInProcess("run", "b", "a", "--shard", "2/2");
    Finished spare = launch.runInProcess("run", ".", "--shard", "4/4");

    assertThat(first.stdout()).contains("passed  a on", "passed  b [row 2] on", "2 passed");
    assertThat(second.stdout()).contains("passed  b [row 1] on", "1 passed");
    assertThat(spare.stdout()).contains("has no test");
    assertThat(spare.exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/2", "3/2", "1", "a/b", "1/0"})
  void aShardThatIsNoneIsRefused(String shard) {
    assertThatThrownBy(() -> RunRequest.Shard.parse(shard)).hasMessageContaining("is not a shard");
  }

  @Test
  void eachPlatformGetsItsOwnAppAndOneThatCannotRunIsRefusedFirst() {
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      SampleApps.write(server.workspace().resolve("shop.apk"), SampleApps.Build.ONE);
      SampleApps.write(server.workspace().resolve("shop.ipa"), SampleApps.Build.ONE);
      String test = "{'formatVersion':2,'start':{'app':%s},'steps':[" + SIGN_IN + "]}";
      Fixtures.write(
          Shopping.file(server.workspace(), "both"),
          test.formatted("{'android':'shop.apk','ios':'shop.ipa'}"));
      Fixtures.write(Shopping.file(server.workspace(), "apk"), test.formatted("'shop.apk'"));
      Fixtures.write(
          Shopping.file(server.workspace(), "one"), test.formatted("{'android':'shop.apk'}"));
      String run = "{'name':'%s','udids':['sandbox-android','sandbox-ios']%s}";

      List<ToolResult> refused =
          List.of(
              server.call("runTestCase", run.formatted("apk", "")),
              server.call("runTestCase", run.formatted("one", "")),
              server.call("startSession", "{'udid':'sandbox-ios','app':'shop.apk'}"));

      assertThat(refused)
          .allSatisfy(
              reply -> {
                assertThat(reply.error()).isEqualTo("BAD_INPUT");
                assertThat(reply.text()).contains("sandbox-ios").doesNotContain("in a moment");
              });
      assertThat(
              new SessionStore(
                      new Workspace(new Settings(Map.of(), server.workspace()), null),
                      new Redactor())
                  .contents()
                  .sessions())
          .isEmpty();
      assertThat(
              server
                  .call("runTestCase", run.formatted("both", ""))
                  .json()
                  .at("/counts/passed")
                  .asInt())
          .isEqualTo(2);
      assertThat(
              server
                  .call("runTestCase", run.formatted("apk", ",'app':{'ios':'shop.ipa'}"))
                  .json()
                  .at("/counts/passed")
                  .asInt())
          .isEqualTo(2);
    }
  }

  @Test
  void aStoredBuildOfTheOtherPlatformIsBadInput() {
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      SampleApps.write(server.workspace().resolve("shop.apk"), SampleApps.Build.ONE);
      String upload = server.call("uploadAppToStore", "{'path':'shop.apk'}").field("appPath");
      String version =
          server
              .call("confirmAppUpload", Map.of("appPath", upload, "filename", "shop.apk"))
              .field("versionId");

      ToolResult start =
          server.call(
              "startSession", Map.of("udid", "sandbox-ios", "app", "kobiton-store:v" + version));

      assertThat(start.error()).isEqualTo("BAD_INPUT");
      assertThat(start.text()).doesNotContain("in a moment");
    }
  }

  @Test
  void cleanKeepsASessionThatMayStillRunForADay() {
    try (ScriptedApp app = new ScriptedApp(scratch)) {
      app.start(screen("Shop")).hub.on("DELETE.*", MockHub.error(500, "unknown error"));
      assertThat(app.server.call("control", Shopping.DONE).field("state")).isEqualTo("unconfirmed");
      Workspace workspace = new Workspace(new Settings(Map.of(), app.server.workspace()), null);
      Function<Duration, Integer> removedAfter =
          wait ->
              new StoreCleaner(
                      new SessionStore(workspace, new Redactor()),
                      new RunStore(workspace),
                      app.server.time().now().plus(wait))
                  .removeOlderThan(Duration.ZERO)
                  .sessions();

      assertThat(removedAfter.apply(Duration.ofHours(23))).isZero();
      assertThat(removedAfter.apply(Duration.ofHours(25))).isOne();
    }
  }

  @Test
  void cleanRemovesOldEndedSessionsAndRunsAndNothingElse() throws IOException {
    Launch launch = ServerProcess.in(scratch);
    Path store = launch.workspace().resolve(".kobiton");
    Shopping.write(launch.workspace(), "a", SIGN_IN);
    try (ServerClient server = launch.startInRealTime()) {
      server.call("runTestCase", "{'name':'a'}").ok();
      String open = server.call("startSession", "{'udid':'sandbox-ios'}").field("sessionDir");
      Fixtures.write(store.resolve("sessions/damaged/session.json"), "{");

      assertThat(launch.run("clean", "--older-than", "1").stdout())
          .startsWith("Removed 0 sessions and 0 runs");
      assertThat(launch.run("clean", "--older-than", "0").stdout())
          .startsWith("Removed 1 session and 1 run ")
          .contains("Kept: ");

      assertThat(store.resolve("sessions").toFile().list())
          .containsExactlyInAnyOrder("damaged", Path.of(open).getFileName().toString());
      assertThat(store.resolve("runs")).isEmptyDirectory();
      assertThat(Shopping.file(launch.workspace(), "a")).exists();
    }
  }
}
