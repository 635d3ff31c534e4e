package dev.devicedrive.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
  private static final List<String> KNOWN =
      List.of("action", "ref", "target", "sessionId", "durationMs");

  @ParameterizedTest
  @CsvSource({
    "targt, target",
    "tagret, target",
    "rif, ref",
    "session, sessionId",
    "duration, durationMs",
    "ACTION, action"
  })
  void aNearNameIsSuggested(String given, String meant) {
    assertThat(Spelling.didYouMean(given, KNOWN, name -> name))
        .isEqualTo(" Did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"label", "text", "direction", "timeoutMs", "x", ""})
  void aFarOffNameIsNot(String given) {
    assertThat(Spelling.didYouMean(given, KNOWN, name -> name)).isEmpty();
  }
}
