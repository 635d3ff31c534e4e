package dev.devicedrive.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.redact.SecretDigest;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          4111111111111111      | Card 4111 1111 1111 1111.                  | Card •••.
          4111-1111-1111-1111   | no4111111111111111                         | no•••
          4111111111111111      | ?card=4111%201111+1111%C2%A01111&a=1       | ?card=•••&a=1
          Ada.L@Example.com     | To ada.l@exam…, not ada.l@exit…            | To •••…, not ada.l@exit…
          5551234567            | Call (555) 123-4567                        | Call (•••
          Ada.L@Example.com     | Sent to ada.l@example.com                  | Sent to •••
          Ada.L@Example.com     | /u/ADA.L%40EXAMPLE.COM/inbox               | /u/•••/inbox
          p@ss w0rd!(x)~        | ?p=p%40ss%20w0rd!(x)~&q                    | ?p=•••&q
          p@ss w0rd!(x)~        | ?next=%3Fp%3Dp%2540ss%2520w0rd%2521(x)%7e  | ?next=%3Fp%3D•••
          Grüße-aus-Köln7       | GRÜSSE AUS KÖLN7, Gr%C3%BC%C3%9Fe-aus-K%c3%b6ln7 | •••, •••
          Grüße-aus-Köln7       | Gr%FC%DFe-aus-K\\u00f6ln&#55;              | •••
          a😀b-😀-77            | a%F0%9F%98%80b-\\ud83d\\ude00-77           | •••
          50%ab&amp;\\nz9       | 50%25ab%26amp%3B%5Cnz9                     | •••
          #$%^&*()              | =%23%24%25%5E%26*()                        | =•••
          41abcdef-9            | 100%41abcdef-9                             | 100%•••
          482913                | Code 482 913, 4-8-2-9-1-3, a%20482913      | Code •••, •••, a%20•••
          1230                  | At 12:30 pay 12.30 for 41230               | At 12:30 pay 12.30 for 41230
          12/28                 | Expires 12 / 28                            | Expires •••
          password              | Password, passwords, my-password, password | Password, passwords, my-password, •••
          """)
  void hidesAnEchoAcrossCaseSeparatorsAndEncodings(String secret, String text, String shown) {
    redactor.add(secret);
    assertThat(redactor.apply(text)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wrong          | Something went wrong: /tmp/wrong/a.json?e=wrong | Something went wrong: /tmp/wrong/a.json?e=wrong
          Password       | Password                                        | Password
          wrongpassword  | Wrong password: wrongpassword                   | Wrong password: •••
          wrong-password | Wrong password: wrong-password                  | Wrong password: •••
          wrong-password | /tests/wrong-password.json                      | /tests/wrong-password.json
          8080           | PIN 8080 at http://h:8080/8080?id=8080          | PIN ••• at http://h:8080/8080?id=8080
          zebra          | Zebra in /tmp/zebra/a and http://h/zebra?p=zebra | ••• in /tmp/zebra/a and http://h/zebra?p=•••
          zebra          | C:\\zebra\\a.txt, ann/zebra                     | C:\\zebra\\a.txt, ann/•••
          order-1042     | http://h/order-1042/pay?p=order-1042            | http://h/order-1042/pay?p=•••
          welcome        | Password: welcome. You are welcome              | Password: •••. You are welcome
          wrong          | Error: wrong password, user=a, pw=wrong         | Error: wrong password, user=a, pw=•••
          Qa-Passw0rd-77 | http://h/qa-passw0rd-77?p=Qa-Passw0rd-77        | http://h/•••?p=•••
          """)
  void aTypedPasswordRewritesNoWordOrPathThatItEqualsByChance(
      String typed, String text, String shown) {
    Redactor session = redactor.forSession();
    session.addTyped(typed);
    assertThat(session.apply(text)).isEqualTo(shown);
  }

  @Test
  void aTypedPasswordBelongsToItsSession() {
    redactor.add("server-key-1");
    Redactor session = redactor.forSession();
    session.addTyped("zebra");
    session.addTyped("Qa-Passw0rd-77");
    String text = "server-key-1, zebra, Qa-Passw0rd-77";

    assertThat(session.apply(text)).isEqualTo("•••, •••, •••");
    assertThat(redactor.forSession().apply(text)).isEqualTo("•••, zebra, Qa-Passw0rd-77");
    assertThat(redactor.apply(text)).isEqualTo("•••, zebra, •••");
  }

  @Test
  void aDigestHidesThePasswordAndNothingLikeIt() {
    SecretDigest.of("Qa-Passw0rd-77!").forEach(redactor::addDigest);
    assertThat(redactor.apply("Qa-Passw0rd-68! QA-PASSW0RD-77%21 qa passw0rd 77"))
        .isEqualTo("Qa-Passw0rd-68! ••• •••");
  }

  @Test
  void anySecretIsHiddenInAnyEncodingAndNoTextBreaksTheSearch() {
    Random random = new Random(15);
    List<String> pieces =
        List.of(
            "%",
            "25", "%C3", "\\", "u00", "&", "amp;", "#", ";", "+", " ", "ß", "İ", "😀", "n", "A",
            "7", "\"", "<");
    Supplier<String> noise =
        () -> random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
    for (int i = 0; i < 2_000; i++) {
      String secret = "Zq" + noise.get() + "xJ9";
      Redactor fresh = new Redactor();
      fresh.add(secret);
      for (String echo : List.of(secret, URLEncoder.encode(secret, UTF_8), Json.quote(secret))) {
        assertThat(fresh.apply(noise.get() + " " + echo + " " + noise.get()))
            .as(secret)
            .doesNotContain("Zq", "xJ9");
      }
    }
  }

  @Test
  void aVariableOfSeveralCommonWordsIsHidden() {
    redactor.addVariable("PASSWORD", "orange coffee summer");

    assertThat(redactor.apply("You typed orange coffee summer")).isEqualTo("You typed •••");
  }
}
