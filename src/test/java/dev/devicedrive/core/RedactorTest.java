package dev.devicedrive.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RedactorTest {
  private final Redactor redactor = new Redactor();

  @Test
  void hidesASecretInsideOtherTextAndInItsEscapedForms() {
    redactor.add("p<a>ss \"&word");
    assertThat(
            redactor.apply("xp<a>ss \"&wordx p&lt;a&gt;ss &quot;&amp;word p%3Ca%3Ess+%22%26word"))
        .isEqualTo("x•••x ••• •••");
  }

  @Test
  void hidesAPinOnlyAsAWholeWord() {
    redactor.add("1234");
    assertThat(redactor.apply("PIN 1234, order 912345, 密码1234"))
        .isEqualTo("PIN •••, order 912345, 密码•••");
  }

  @Test
  void hidesAllOfASecretThatStartsWithAnother() {
    redactor.add("abc");
    redactor.add("abc-defghi");
    assertThat(redactor.apply("abc-defghi")).isEqualTo("•••");
  }

  @Test
  void keepsOurIdsButNotTheSameNamesInADriversAnswer() {
    redactor.add("1234");
    var reply =
        Json.parse("{\"sessionId\":\"ab-1234\",\"value\":{\"state\":\"1234\"}}").orElseThrow();
    assertThat(Json.compact(redactor.apply(reply)))
        .isEqualTo("{\"sessionId\":\"ab-1234\",\"value\":{\"state\":\"•••\"}}");
  }
}
