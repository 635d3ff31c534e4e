package dev.devicedrive.core.redact;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTokensTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://h/cb#access_token=abc123&token_type=bearer     | http://h/cb#access_token=•••&token_type=bearer
          http://h/#/cb?idToken=abcdefgh                        | http://h/#/cb?idToken=•••
          http://h/cb?code=4%2F0AX4XfWh1k&state=af0ifjsldkj7    | http://h/cb?code=•••&state=•••
          http://h/a;jsessionid=1A530637?b=1                    | http://h/a;jsessionid=•••?b=1
          http://h/a?PHPSESSID=el4ukv0kqbvoirg7nkp4dncpk3       | http://h/a?PHPSESSID=•••
          http://h/reset-password/u7/9f8a7b6c5d4e3f2a1b?l=en    | http://h/reset-password/u7/•••?l=en
          http://h/a/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.c2ln     | http://h/a/•••
          http://h/in?next=%2Fcb%3Ftoken%3Dabcdefgh&a=1         | http://h/in?next=•••&a=1
          /in?user%5Bpassword%5D=wrong&user=ann                 | /in?user%5Bpassword%5D=•••&user=ann
          https://ann:pw@h/?t=Zk3J9xQ2mV7bN4cL8pR1sT            | https://•••@h/?t=•••
          """)
  void masksTheTokensOfAPagesUrl(String url, String shown) {
    assertThat(UrlTokens.maskOfPage(url)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://h/s?q=lightweight+backpacking+tents&key=price&page=2#reviews",
        "http://h/s?state=massachusetts&code=SUMMER-SALE-2025&next=%2Fcart%3Fa%3D1",
        "http://h/orders/550e8400-e29b-41d4-a716-446655440000?productId=507f1f77bcf86cd799439011",
        "http://login.example.com/auth/realms/company-2024-production/wrong?error=wrong"
      })
  void leavesAnOrdinaryUrlWhole(String url) {
    assertThat(UrlTokens.maskOfPage(url)).isEqualTo(url);
  }
}
