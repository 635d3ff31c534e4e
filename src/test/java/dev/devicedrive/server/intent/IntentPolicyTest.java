package dev.devicedrive.server.intent;

import static dev.devicedrive.server.intent.IntentPolicy.AUDIT;
import static dev.devicedrive.server.intent.IntentPolicy.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntentPolicyTest {
  static String strict(int length) {
    String form = "[partner=example exp-07/check-out] %s | contact:qa@example.com";
    return form.formatted("x".repeat(length - form.length() + 2));
  }

  @ParameterizedTest
  @CsvSource({"109, false", "110, true", "145, true", "146, false", "1000000, false"})
  void theStrictFormHas110To145CharactersUnderEitherPolicy(int length, boolean passes) {
    assertThat(AUDIT.objection(strict(length)).isEmpty()).isEqualTo(passes);
    assertThat(OPEN.objection(strict(length)).isEmpty()).isEqualTo(passes);
  }

  @ParameterizedTest
  @CsvSource({
    "'=example', '='",
    "exp-07, exp-7",
    "/check-out, ''",
    "']', ''",
    "' | ', ' '",
    "qa@, qa",
    ".com, ''",
    ".com, '.com and more'",
    "'] x', '] x\n'",
    "'[', ' ['"
  })
  void eachPartOfTheStrictFormIsNeeded(String part, String broken) {
    String value = strict(128).replace(part, broken);

    assertThat(AUDIT.objection(value)).isPresent();
    assertThat(OPEN.objection(value)).isPresent();
  }

  @Test
  void withoutAuditNothingOrOneLineOfUpTo500CharactersPasses() {
    assertThat(OPEN.objection("")).isEmpty();
    assertThat(OPEN.objection("🙂".repeat(500))).isEmpty();
    assertThat(OPEN.objection("x".repeat(501))).isPresent();
    assertThat(OPEN.objection("two\rlines")).isPresent();
    assertThat(AUDIT.objection("")).isPresent();
  }

  @Test
  void theDocumentedExamplePasses() throws IOException {
    assertThat(Files.readAllLines(Path.of("hooks/README.md")))
        .filteredOn(line -> line.contains("[partner=example"))
        .singleElement()
        .satisfies(line -> assertThat(AUDIT.objection(line.strip())).isEmpty());
  }
}
