package dev.devicedrive.device.webdriver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import java.nio.file.Path;
import java.util.Map;
import mockwebserver3.MockResponse;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"value":{"error":"unexpected alert open","message":"m"}} | NOT_INTERACTABLE | 1
          {"value":{"error":"unsupported operation","message":"m"}} | UNSUPPORTED      | 1
          {"status":7,"value":{"message":"m"}}                      | NOT_FOUND        | 1
          {"status":10,"value":{"message":"m"}}                     | STALE_REF        | 1
          {"status":6,"value":{"message":"m"}}                      | SESSION_GONE     | 4
          {"value":{"error":"unknown error","message":"m"}}         | UPSTREAM_ERROR   | 4
          <html>Oops</html>                                         | UPSTREAM_ERROR   | 4
          """)
  void aReadWithStatus500IsRepeatedUnlessTheDriverHasDecided(
      String body, ErrorCode code, int requests) {
    try (MockHub hub = new MockHub().on("GET /source", MockKobiton.json(500, body))) {
      assertThat(catchThrowableOfType(Failure.class, () -> wire(hub).source()).code())
          .isEqualTo(code);
      assertThat(hub.commands("GET /source")).hasSize(requests);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"value":{"error":"unsupported operation","message":"m"}} | UNSUPPORTED
          {"value":{"error":"element not visible","message":"m"}}   | NOT_INTERACTABLE
          {"error":"quota","message":"m"}                           | OUTCOME_UNKNOWN
          {"error":{"message":"m"}}                                 | OUTCOME_UNKNOWN
          """)
  void anErrorWithStatus200IsNoSuccess(String body, ErrorCode code) {
    try (MockHub hub = new MockHub().on("POST /back", MockKobiton.json(200, body))) {
      Failure failure =
          catchThrowableOfType(Failure.class, () -> wire(hub).post("/back", Json.object()));

      assertThat(failure.code()).isEqualTo(code);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cannot be proxied because the instrumentation process is not running (probably crashed) | SESSION_GONE
          Could not proxy command to the remote server. Original error: connect ECONNREFUSED      | SESSION_GONE
          The application under test with bundle id 'a.b' is not running, possibly crashed        | APP_CRASHED
          Setting the pasteboard can only be performed on Simulator                               | UNSUPPORTED
          The fingerprint method is only available for emulators                                  | UNSUPPORTED
          No Chromedriver found that can automate Chrome '120'                                    | UPSTREAM_ERROR
          Potentially insecure feature 'adb_shell' has not been enabled                           | UPSTREAM_ERROR
          Unable to resolve the launchable activity of 'a.b'                                      | UPSTREAM_ERROR
          Activity not started, unable to resolve Intent { dat=app://timeout }                    | NOT_FOUND
          Could not proxy command to the remote server. Original error: socket hang up            | OUTCOME_UNKNOWN
          The proxy timed out, and that is not supported                                          | OUTCOME_UNKNOWN
          java.lang.NullPointerException                                                          | OUTCOME_UNKNOWN
          """)
  void aDriversWordsDecideWhatAnActionsUnknownErrorProves(String message, ErrorCode code) {
    String body =
        Json.compact(Map.of("value", Map.of("error", "unknown error", "message", message)));
    try (MockHub hub =
        new MockHub().on("POST /back", new MockResponse.Builder().code(500).body(body).build())) {
      assertThat(
              catchThrowableOfType(Failure.class, () -> wire(hub).post("/back", Json.object()))
                  .code())
          .isEqualTo(code);
    }
  }

  @Test
  void aMissingChromedriverNamesTheCapabilityThatGivesOne() {
    String body =
        "{'value':{'error':'unknown error','message':'No Chromedriver found for Chrome 120'}}";
    try (MockHub hub = new MockHub().on("POST /back", MockKobiton.json(500, body))) {
      assertThat(
              catchThrowableOfType(Failure.class, () -> wire(hub).post("/back", Json.object()))
                  .next())
          .contains("chromedriverExecutable");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{}", "{\"message\":\"queued\"}", "{\"status\":\"queued\"}", "OK", "[]"})
  void anActionAnsweredWithoutWebDriversFormIsInDoubt(String body) {
    try (MockHub hub = new MockHub().on("POST /back", MockKobiton.json(200, body))) {
      Failure failure =
          catchThrowableOfType(Failure.class, () -> wire(hub).post("/back", Json.object()));
      assertThat(failure.code()).isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
      assertThat(hub.commands("POST /back")).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"value\":null}", "{\"status\":0}", "{\"sessionId\":\"s\",\"status\":0}"})
  void anActionSucceedsInEitherDialect(String body) {
    try (MockHub hub = new MockHub().on("POST /back", MockKobiton.json(200, body))) {
      assertThat(Json.text(wire(hub).post("/back", Json.object()))).isEmpty();
    }
  }

  private static Wire wire(MockHub hub) {
    Http http = new Http(new Settings(Map.of(), Path.of(".")), new FakeTime());
    HttpUrl url = HttpUrl.get(hub.environment().get("DEVICE_DRIVE_WEBDRIVER_URL"));
    return new Hub(http, url, null).session("s");
  }
}
