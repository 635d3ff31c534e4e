package dev.devicedrive.session.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Redactor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogMaskingTest {
  private final LogMasking masking = new LogMasking(new Redactor());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "body={\"password\":\"marker\"}",
        "request=Login(user=ada, password=marker)",
        "flutter: {user: ada, password: marker, age: 3}",
        "{ password: marker }",
        "access_token: marker",
        "Got token: 7marker",
        "token:marker",
        "X-Api-Key: marker",
        "{\"pin\":1234marker}",
        "{\"password\":\"a\\\" marker\"}",
        "sent \"{\\\"password\\\":\\\"a marker\\\"}\"",
        "'secret' => 'a marker'"
      })
  void aCredentialIsMaskedHoweverItsFieldIsWritten(String line) {
    assertThat(masking.entry(line).text()).contains(Redactor.MASK).doesNotContain("marker");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Bad password: too short",
        "SyntaxError: Unexpected token: <",
        "\tat app.Auth.refreshToken(Token.kt:7)",
        "x is null (https://shop.example/reset-password:12)",
        "01-02 03:04:05.678    42    42 E AuthToken: 401 from the server",
        "app.InvalidTokenException: HTTP 401",
        "key=price total: 3"
      })
  void aSentenceOrAStackAboutCredentialsStaysReadable(String line) {
    assertThat(masking.entry(line).text()).isEqualTo(line);
  }
}
