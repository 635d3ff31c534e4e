package dev.devicedrive.device.webdriver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.http.HttpResult;
import java.util.Base64;
import java.util.Random;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenshotsTest {
  private final byte[] image = new byte[1000];
  private final String encoded;

  ScreenshotsTest() {
    new Random(1).nextBytes(image);
    encoded = Base64.getEncoder().encodeToString(image);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'value':'%s'}",
        "{'value': '%s'}\n",
        "{'value':{'data':'%s'}}",
        "{'value':'%s','sessionId':'abcd'}",
        "{'status':0,'value':'%s'}"
      })
  void theImageIsFoundInEachFormOfReply(String form) {
    assertThat(ScreenshotReply.of(answer(200, form.replace("%s", encoded)))).isEqualTo(image);
  }

  @Test
  void escapedSlashesAndLineBreaksAreRead() {
    String escaped = encoded.replace("/", "\\/").replaceAll("([A-Z]{3})", "$1\\\\r\\\\n");

    assertThat(ScreenshotReply.of(answer(200, "{'value':'" + escaped + "'}"))).isEqualTo(image);
  }

  @Test
  void aFailureIsNoImageWhateverItsBody() {
    assertThatThrownBy(() -> ScreenshotReply.of(answer(500, "{'value':'" + encoded + "'}")))
        .isInstanceOf(Failure.class);
  }

  private static HttpResult answer(int status, String body) {
    return new HttpResult(status, Headers.of(), body.replace('\'', '"').getBytes(UTF_8));
  }
}
