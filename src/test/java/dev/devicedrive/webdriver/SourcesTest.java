package dev.devicedrive.webdriver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Utf8;
import dev.devicedrive.http.Answer;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  private static final List<String> PIECES =
      List.of(
          "a|<|/|n|u|}| |é|😀|\u007f|\\\"|\\\\|\\/|\\n|\\r|\\t|\\b|\\u003c|\\|\"|\n|\0"
              .split("\\|"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'value':'<a b=\\'é\\'/>'}",
        "{'value':'\\u003ca b=\\'\\u00e9\\'\\/>'}",
        "{'value': '<a b=\\'é\\'/>'}\n",
        "{'value':'<a b=\\'é\\'/>','sessionId':'abcd'}",
        "{'status':0,'value':'<a b=\\'é\\'/>'}"
      })
  void theSourceIsFoundInEachFormOfReply(String form) {
    assertThat(Sources.of(answer(200, form.replace('\'', '"'))).text()).isEqualTo("<a b=\"é\"/>");
  }

  @Test
  void aFailureIsNoSourceWhateverItsBody() {
    assertThatThrownBy(() -> Sources.of(answer(500, "{\"value\":\"<a/>\"}")))
        .isInstanceOf(Failure.class);
  }

  @Test
  void aSourceThatIsNotUtf8IsAFailureAndNotAGarbledScreen() {
    Answer latin = new Answer(200, Headers.of(), "{\"value\":\"pässword\"}".getBytes(ISO_8859_1));

    assertThatThrownBy(() -> Sources.of(latin)).isInstanceOf(Failure.class);
    assertThat(Sources.of(answer(200, "{\"value\":\"a\ufffd\"}")).text()).isEqualTo("a\ufffd");
  }

  @Test
  void whateverTheShortcutAcceptsJacksonReadsAlike() {
    Random random = new Random(5);
    int accepted = 0;
    for (int round = 0; round < 5_000; round++) {
      StringBuilder body = new StringBuilder("{\"value\":\"");
      random.ints(random.nextInt(7), 0, PIECES.size()).forEach(n -> body.append(PIECES.get(n)));
      Answer answer = answer(200, body.append(round % 10 == 0 ? "}" : "\"}").toString());
      Optional<String> text = Sources.plain(answer).map(Utf8::text);
      if (text.isPresent()) {
        assertThat(answer.json().map(json -> json.path("value").asString()))
            .as(body.toString())
            .isEqualTo(text);
        assertThat(Sources.of(answer).bytes()).isEqualTo(text.get().getBytes(UTF_8));
        accepted++;
      }
    }
    assertThat(accepted).isBetween(1_000, 4_000);
  }

  private static Answer answer(int status, String body) {
    return new Answer(status, Headers.of(), body.getBytes(UTF_8));
  }
}
