package dev.devicedrive.core.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PageTokensTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'name':'sessionid','value':'mark7a8b9c0d1e2f'},{'name':'theme','value':'plain'}]",
        "{'access_token':'mark-1','theme':'plain'}",
        "[['refreshToken','mark-1'],['theme','plain']]",
        "{'auth':'{\\'idToken\\':\\'mark-1\\',\\'user\\':\\'plain\\'}'}",
        "'theme=plain; csrftoken=mark-1'",
        "{'href':'https://shop.example/plain#access_token=mark-1'}",
        "{'x':'mark9fK2mQ7zL4pW8sT1vB6n','title':'A plain title'}"
      })
  void masksATokenAndKeepsTheRest(String json) {
    assertThat(Json.compact(PageTokens.mask(parse(json), UrlTokens::maskOfPage)))
        .contains("•••", "plain")
        .doesNotContain("mark");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'element-6066-11e4-a52e-4f735466cecf':'f.9C1A2B3D4E5F60718293A4B5C6D7E8F9.d.0A1B2C3D4E5F6071.e.7'}",
        "['9C1A2B3D4E5F60718293A4B5C6D7E8F9','0A1B2C3D4E5F60718293A4B5C6D7E8F9']",
        "{'handle':'9C1A2B3D4E5F60718293A4B5C6D7E8F9','type':'tab'}",
        "{'key':'Enter','password':false,'note':'{ \\'a\\': 1 }','orderId':'9fK2mQ7zL4pW8sT1vB6nX'}"
      })
  void keepsTheDriversHandlesAndPlainValues(String json) {
    assertThat(PageTokens.mask(parse(json), UrlTokens::maskOfPage)).isEqualTo(parse(json));
  }

  private static JsonNode parse(String json) {
    return Json.parse(json.replace('\'', '"')).orElseThrow();
  }
}
