package dev.devicedrive.faults;

import static dev.devicedrive.testing.MockKobiton.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.http.AwaitedEvent;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.ledger.Ledger;
import dev.devicedrive.device.kobiton.ledger.LedgerFile;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.session.SessionHandles;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mockwebserver3.MockResponse;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Whatever a reader is given, it answers with a value or a {@link Failure}. */
class ReadersFuzzTest {
  static final List<String> STEPS =
      List.of(
          "{'action':'tap','ref':'e1'}",
          "{'action':'longPress','x':5,'y':5,'durationMs':9}",
          "{'action':'type','target':'Email','role':'textfield','near':'a','text':'b','submit':true}",
          "{'action':'type','secret':'PIN'}",
          "{'action':'select','target':'a','text':'b'}",
          "{'action':'scroll','direction':'down'}",
          "{'action':'drag','ref':'e1','toX':5,'toY':6,'durationMs':7}",
          "{'action':'gesture','body':{'actions':[{'action':'press','options':{'x':9,'y':9}},{'action':'wait','options':{'ms':5}},{'action':'moveTo','options':{'x':1,'y':1}},{'action':'release'}]}}",
          "{'action':'key','text':'enter'}",
          "{'action':'openUrl','text':'shop://cart'}",
          "{'action':'rotate','text':'landscape'}",
          "{'action':'setLocation','text':'1.5,2.5'}",
          "{'action':'expect','target':'a','state':'gone','timeoutMs':0}",
          "{'action':'raw','method':'POST','path':'/execute/sync','body':{'script':'a','args':[1]}}");
  private static final List<String> REPLIES =
      List.of(
          "{'value':{'sessionId':'s','capabilities':{'a':1}}}",
          "{'status':0,'sessionId':'s','value':{'ELEMENT':'7'}}",
          "{'status':7,'value':{'message':'no'}}",
          "{'value':{'error':'stale element reference','message':'gone'}}",
          "{'error':{'message':'busy','code':400}}",
          "<html><body>Bad Gateway</body></html>");
  private static final String RECORD =
      """
      {"formatVersion":1,"sessionId":"s","kobitonSessionId":1,"provider":"kobiton",
       "device":{"udid":"a","deviceId":1,"deviceName":"b","virtual":false,"simulated":true},
       "state":"ended","intent":"i","start":{},"maxIters":9,"keepAlive":false,"startedAt":"2026-01-02T03:04:05Z",
       "end":{"outcome":"done","at":"2026-01-02T03:04:05Z","deleted":true},"granted":{},"resume":{"account":"a"}}""";

  private final Mutations mutations = new Mutations();
  private final FakeTime time = new FakeTime();
  @TempDir Path folder;

  private interface Reader {
    void read(byte[] input) throws IOException;
  }

  @Test
  void steps() throws IOException {
    List<String> sound = STEPS.stream().map(step -> tree(step).toString()).toList();
    fuzz(
        10_000,
        sound,
        input -> {
          JsonNode quoted = Json.tree(new String(input, UTF_8));
          StepJson.parseAll(List.of(quoted)).forEach(step -> step.outline().maskedJson());
        });
  }

  @Test
  void webDriverReplies() throws IOException {
    try (MockHub mock = new MockHub()) {
      Hub hub = new Hub(new Http(settings(), time), url(mock), null);
      fuzz(
          400,
          REPLIES.stream().map(reply -> reply.replace('\'', '"')).toList(),
          input -> {
            int status = mutations.pick(List.of(200, 200, 200, 302, 400, 404, 500, 503));
            mock.reset();
            mock.on("POST /session|POST /element", response(input).code(status).build());
            if (mutations.pick(List.of(true, false))) {
              hub.create(Json.object()).wire().source();
            } else {
              Wire.elementPath(
                  Wire.elementId(hub.session("s").post("/element", Json.object())), "click");
            }
          });
    }
  }

  @Test
  void theEventStream() throws IOException {
    String events =
        ": open\r\n\r\ndata: {}\r\n\r\nevent: message\nid: 7\ndata: {\"result\":\ndata: 1}\n\n";
    AwaitedEvent result = data -> Json.parse(data).filter(json -> json.has("result")).isPresent();
    try (MockHub mock = new MockHub()) {
      Http http = new Http(settings(), time);
      Request request =
          new Request.Builder().url(url(mock)).tag(AwaitedEvent.class, result).build();
      fuzz(
          400,
          List.of(events),
          input -> {
            mock.reset();
            mock.on(".*", response(input).setHeader("Content-Type", "text/event-stream").build());
            assertThat(http.once(request, Duration.ofMinutes(1)).body())
                .asString(UTF_8)
                .contains("result");
          });
    }
  }

  @Test
  void theCredentialsFile() throws IOException {
    Path file = Files.createDirectory(folder.resolve(".kobiton")).resolve(".credentials");
    String sound =
        "[default]\nKOBITON_USER=demo\nexport KOBITON_API_KEY='k' # mine\nKOBITON_PORTAL=http://localhost:3000/v1\n[b]\n";
    fuzz(
        1000,
        List.of(sound),
        input -> {
          Files.write(file, input);
          assertThat(new Credentials(settings(), new Redactor()).account().authorization())
              .startsWith("Basic ");
        });
  }

  @Test
  void aSessionsRecord() throws IOException {
    SessionStore store = new SessionStore(new Workspace(settings(), null), new Redactor());
    SessionFolder session = store.create("s");
    session.writeCapabilities(Json.object());
    fuzz(
        1000,
        List.of(RECORD),
        input -> {
          Files.write(session.path().resolve("session.json"), input);
          var record = session.record();
          SessionHandles.of(session, record);
          if (record.end() != null) {
            assertThat(record.end().outcome().word() + record.end().at().toString()).isNotEmpty();
          }
        });
  }

  @Test
  void theLedger() throws IOException {
    Workspace workspace = new Workspace(settings(), null);
    Instant now = time.now();
    LedgerHistory.Reservation held =
        new LedgerHistory.Reservation(now, 1, "a", now.plusSeconds(9), null, null);
    Ledger first = new LedgerFile(workspace, time, "kobiton").of("me");
    first.note(held);
    first.note(new LedgerHistory.Ending(now, 2, "a", 3L, true, now.plusSeconds(9), null));
    first.note(LedgerHistory.Upload.sent(now, "p", "f", "s"));
    first.note(
        new LedgerHistory.FailedStart(now, "start-1", "a", null, Json.object(), Json.object()));
    Path file = workspace.stored("ledger/kobiton.json");

    assertThat(
            crashes(
                150,
                List.of(StoredText.of(file)),
                new TreeMap<>(),
                input -> {
                  Files.write(file, input);
                  Ledger ledger = new LedgerFile(workspace, time, "kobiton").of("me");
                  ledger.history().cooldownOf("a", 3L, now);
                  ledger.note(held);
                  assertThat(ledger.history().reservationOf("a", now)).isPresent();
                }))
        .isEmpty();
  }

  /** Both kinds of answer must occur, or the inputs would prove little. */
  private void fuzz(int times, List<String> sound, Reader reader) throws IOException {
    Map<String, Integer> answers = new TreeMap<>();
    assertThat(crashes(times, sound, answers, reader)).isEmpty();
    assertThat(answers).containsOnlyKeys("value", "failure");
  }

  /** An input for each place that threw anything but a failure. */
  private Map<String, String> crashes(
      int times, List<String> sound, Map<String, Integer> answers, Reader reader)
      throws IOException {
    Map<String, String> crashes = new TreeMap<>();
    for (int left = times; left > 0; left--) {
      byte[] input = mutations.of(mutations.pick(sound));
      try {
        reader.read(input);
        answers.merge("value", 1, Integer::sum);
      } catch (Failure failure) {
        answers.merge("failure", 1, Integer::sum);
      } catch (RuntimeException crash) {
        List<StackTraceElement> ours =
            List.of(crash.getStackTrace()).stream()
                .filter(frame -> frame.getClassName().startsWith("dev."))
                .limit(2)
                .toList();
        crashes.put(
            "\n" + crash.getClass().getSimpleName() + ours,
            new String(input, UTF_8).replaceAll("\\s+", " "));
      }
    }
    return crashes;
  }

  private static MockResponse.Builder response(byte[] body) {
    return new MockResponse.Builder().body(new Buffer().write(body));
  }

  private static HttpUrl url(MockHub mock) {
    return HttpUrl.get(mock.environment().get("DEVICE_DRIVE_WEBDRIVER_URL"));
  }

  private Settings settings() {
    return new Settings(Map.of("HOME", folder.toString()), folder);
  }
}
