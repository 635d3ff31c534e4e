package dev.devicedrive.webdriver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.http.Http;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import java.nio.file.Path;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  private static Wire wire(MockHub hub) {
    Http http = new Http(new Settings(Map.of(), Path.of(".")), new FakeTime());
    HttpUrl url = HttpUrl.get(hub.environment().get("DEVICE_DRIVE_WEBDRIVER_URL"));
    return new Hub(http, url, null).session("s");
  }
}
