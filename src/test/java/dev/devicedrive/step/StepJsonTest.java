package dev.devicedrive.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StepJsonTest {
  @Test
  void aStepThatTheServerWritesReadsBackAsTheSameStep() {
    Target query = new Target.Query("Add", Role.BUTTON, "Tent");
    for (WrittenStep written :
        List.of(
            StepJson.write(new TapStep(new Target.Ref("e4"))),
            StepJson.write(new TapStep(new Target.At(3, 4))),
            StepJson.write(new ScrollToStep(query, Optional.empty())),
            StepJson.write(new ScrollToStep(query, Optional.of(Direction.LEFT))),
            StepJson.write(new BackStep()),
            StepJson.write(new HideKeyboardStep()),
            StepJson.write(new OpenUrlStep("shop://cart")),
            StepJson.write(new WaitStep(500)))) {
      assertThat(StepJson.parse(written.json())).isEqualTo(written);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'action':'type','text':'hunter2'} | {'action':'type','text':'•••'}
      {'action':'type','secret':'PIN'} | {'action':'type','secret':'PIN'}
      {'action':'raw','path':'/keys','body':{'text':'hunter2'}} | {'action':'raw','path':'/keys','body':'•••'}
      {'action':'raw','path':'/url','body':{'url':'a:b'}} | {'action':'raw','path':'/url','body':{'url':'a:b'}}
      {'action':'select','target':'Size','text':'XL'} | {'action':'select','target':'Size','text':'XL'}
      """)
  void onlyTheFieldsThatAStepCallsSensitiveAreMasked(String given, String stored) {
    assertThat(parse(given).maskedJson()).isEqualTo(json(stored));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'action':'tap','x':1,'y':2} | true
      {'action':'tap','target':'x'} | false
      {'action':'swipe','toX':1,'toY':2} | true
      {'action':'drag','target':'Row','direction':'up'} | false
      {'action':'gesture','body':{'actions':[{'action':'press','x':1,'y':2}]}} | true
      """)
  void aStepUsesPointsWhereverItNamesOne(String step, boolean usesPoints) {
    assertThat(parse(step).step().usesPoints()).isEqualTo(usesPoints);
  }

  @Test
  void anotherTargetReplacesAllOfTheOldOneAndKeepsTheOtherFields() {
    WrittenStep step = parse("{'action':'type','text':'a','target':'Old','near':'Row','submit':1}");

    assertThat(step.withTarget(Optional.of(new Target.Query("New", null, null))).json().toString())
        .isEqualTo(json("{'action':'type','target':'New','text':'a','submit':1}").toString());
  }

  private static WrittenStep parse(String text) {
    return StepJson.parse(json(text));
  }

  private static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }
}
