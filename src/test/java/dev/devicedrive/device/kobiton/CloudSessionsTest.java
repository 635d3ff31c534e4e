package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static dev.devicedrive.testing.MockKobiton.session;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.device.kobiton.sessions.CloudArtifacts;
import dev.devicedrive.device.kobiton.sessions.CloudPage;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.device.kobiton.sessions.CloudSessions.Filter;
import dev.devicedrive.device.kobiton.sessions.CloudSessions.Termination;
import dev.devicedrive.device.kobiton.sessions.LogText;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.testing.FakeTime;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import okio.Buffer;
import org.junit.jupiter.api.Test;

class CloudSessionsTest extends KobitonFixture {
  private static final String LIST = "GET /v1/sessions";
  private static final String RECORD = "GET /v1/sessions/9001";
  private static final String TERMINATE = "DELETE /v1/sessions/9001/terminate";

  @Test
  void readsARecord() {
    CloudSession session = provider.sessions().get(9001);

    assertThat(session.running()).isTrue();
    assertThat(session.deviceName() + " " + session.platformName()).isEqualTo("Pixel 8 Android");
    assertThat(session.createdAt()).isEqualTo(FakeTime.START);
    failure("NO_SUCH_SESSION", () -> provider.sessions().get(1));
  }

  @Test
  void followsPagesOnlyAsFarAsTheLimitNeeds() {
    kobiton.on(
        LIST,
        request -> {
          int page = Integer.parseInt(request.getUrl().queryParameter("page"));
          String rows =
              IntStream.range(page * 3 - 3, page * 3)
                  .mapToObj(id -> session(id, "COMPLETE"))
                  .collect(joining(","));
          return json(200, "{'currentPage':%d,'totalPages':4,'data':[%s]}".formatted(page, rows));
        });

    CloudPage<CloudSession> middle = provider.sessions().list(Filter.ALL, 2, 3);
    assertThat(middle.items()).extracting(CloudSession::id).containsExactly(2L, 3L, 4L);
    assertThat(middle.more()).isTrue();
    assertThat(kobiton.requests(LIST)).hasSize(2);

    CloudPage<CloudSession> end = provider.sessions().list(Filter.ALL, 10, 2);
    assertThat(end.items()).hasSize(2);
    assertThat(end.more()).isFalse();
  }

  @Test
  void copesWithARouteThatIgnoresFiltersAndPages() {
    String ios = session(3, "START").replace("Android", "IOS");
    String other = session(4, "START").replace("Pixel", "Moto");
    kobiton.on(
        LIST,
        "{'data':[%s,%s,%s,%s]}"
            .formatted(session(1, "RUNNING"), session(2, "FAILED"), ios, other));

    CloudPage<CloudSession> found =
        provider.sessions().list(new Filter("running", "ANDROID", "pixel"), 0, 10);

    assertThat(found.items()).extracting(CloudSession::id).containsExactly(1L);
    assertThat(found.more()).isFalse();
    assertThat(kobiton.requests(LIST).get(0).getUrl().query())
        .contains("state=START", "platform=Android", "keyword=pixel");
  }

  @Test
  void aSessionThatWeEndedIsEndedWhileItsRecordLags() {
    kobiton.on(
        LIST,
        request ->
            json(
                200,
                "{'data':[%s]}"
                    .formatted(
                        "COMPLETE".equals(request.getUrl().queryParameter("state"))
                            ? ""
                            : session(9001, "START"))));
    start().release(true, false);

    assertThat(restarted(Map.of()).sessions().get(9001))
        .extracting(CloudSession::state, CloudSession::lagging, CloudSession::endedAt)
        .containsExactly("COMPLETE", true, time.now());
    assertThat(provider.sessions().list(new Filter("START", "", ""), 0, 9).items()).isEmpty();
    assertThat(provider.sessions().list(new Filter("COMPLETE", "", ""), 0, 9).items()).hasSize(1);

    kobiton.on(RECORD, session(9001, "PASSED"));
    assertThat(provider.sessions().get(9001).state()).isEqualTo("PASSED");
  }

  @Test
  void aLaterSessionWithTheSameNumberIsNotTakenForEnded() {
    start().release(true, false);
    kobiton.on(RECORD, session(9001, "START").replace("03:04:05", "03:30:00"));

    assertThat(provider.sessions().get(9001).running()).isTrue();
  }

  @Test
  void terminatesOnceAndCountsTheCooldownDown() {
    Lease lease = start();
    assertThat(provider.sessions().terminate(9001, null))
        .isEqualTo(new Termination("TERMINATED", false, 300, false));
    lease.release(true, false);
    time.sleep(Duration.ofSeconds(40));

    assertThat(provider.sessions().terminate(9001, null))
        .isEqualTo(new Termination("TERMINATED", true, 260, false));
    assertThat(kobiton.requests(TERMINATE)).hasSize(1);
  }

  @Test
  void aSessionThatSomeoneElseEndedCountsAsDoneWithNoCooldown() {
    kobiton.on(TERMINATE, refusal(400, "The session has already ended"), refusal(400, "Not yours"));

    assertThat(provider.sessions().terminate(9001, null))
        .isEqualTo(new Termination("ENDED", true, 0, false));
    assertThat(message("UPSTREAM_ERROR", () -> provider.sessions().terminate(9001, null)))
        .contains("Not yours");
  }

  @Test
  void aLostTerminateIsJudgedByTheRecord() {
    kobiton.on(TERMINATE, dropped());
    failure("OUTCOME_UNKNOWN", () -> provider.sessions().terminate(9001, null));

    kobiton.on(RECORD, session(9001, "START"), session(9001, "TERMINATED"));
    assertThat(provider.sessions().terminate(9001, null).cooldownSeconds()).isEqualTo(300);
  }

  @Test
  void terminatesASessionOfOursWhoseRecordCannotBeRead() {
    kobiton.on(RECORD, refusal(404, "Not found"));

    provider.sessions().terminate(9001, device());

    assertThat(device().retryAfterSeconds()).isEqualTo(300);
  }

  @Test
  void readsCommandsAcrossPages() {
    String page =
        "{'currentPage':%d,'totalPages':2,'data':[{'id':%<d,'sessionId':9001,'data':{'path':'/p%<d'}}]}";
    kobiton.on(RECORD + "/commands", page.formatted(1), page.formatted(2));

    assertThat(provider.sessions().commands(9001, 0, 50).items())
        .extracting(command -> command.data().path("path").asString())
        .containsExactly("/p1", "/p2");
  }

  @Test
  void saysWhetherAMissingVideoIsStillToCome() {
    assertThat(provider.sessions().artifacts(9001).videoPending()).isTrue();

    kobiton.on(RECORD, "{'id':9001,'state':'COMPLETE','endedAt':'2026-01-02T03:04:00.000Z'}");
    assertThat(provider.sessions().artifacts(9001).videoPending()).isTrue();

    time.sleep(Duration.ofHours(1));
    CloudArtifacts never = provider.sessions().artifacts(9001);
    assertThat(never.videoPending()).isFalse();
    assertThat(provider.sessions().log(never)).isEmpty();
  }

  @Test
  void fetchesTheEndOfALongLogWithNoCredential() throws IOException {
    byte[] zip =
        Files.readAllBytes(archive("logs.zip", "appium.log", "line\n".repeat(1 << 20) + "the end"));
    kobiton.on("GET /logs.zip", new MockResponse.Builder().body(new Buffer().write(zip)).build());
    kobiton.on(
        RECORD,
        "{'id':9001,'state':'COMPLETE','log':{'previewPath':'%s/p','downloadUrl':'%<s/logs.zip'},'video':{'path':'%<s/v.mp4'}}"
            .formatted(kobiton.url()));

    CloudArtifacts artifacts = provider.sessions().artifacts(9001);
    LogText log = provider.sessions().log(artifacts).orElseThrow();

    assertThat(artifacts.videoUrl()).endsWith("/v.mp4");
    assertThat(artifacts.others()).containsOnlyKeys("log.previewPath");
    assertThat(log.files().get("appium.log")).hasSize(1 << 20).endsWith("the end");
    assertThat(log.cut()).isTrue();
    assertThat(kobiton.requests("GET /logs.zip").get(0).getHeaders().get("Authorization")).isNull();
  }
}
