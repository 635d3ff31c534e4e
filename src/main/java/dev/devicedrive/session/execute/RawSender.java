package dev.devicedrive.session.execute;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.webdriver.dialect.RawCommand;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.RawStep;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends a caller's own command and answers with the driver's value. */
final class RawSender {
  private static final int LONGEST_VALUE = 12_000;

  private RawSender() {}

  static void perform(RawStep step, StepExecution execution) {
    Optional<String> typed = step.typedText();
    if (typed.isPresent()) {
      boolean secret =
          execution.context().revealedPasswords().anyPasswordOn(execution.reader().view());
      execution.typing(typed.get(), secret, () -> send(step, execution, secret));
    } else {
      send(step, execution, false);
    }
    if (!step.onlyReads()) {
      execution.finish(SettleWait.BRIEF);
    }
  }

  private static void send(RawStep step, StepExecution execution, boolean secret) {
    JsonNode value = RawCommand.send(step, execution.driver(), secret);
    ObjectNode reply =
        Json.object().set("value", value.isMissingNode() ? Json.MAPPER.nullNode() : value);
    JsonNode shown = execution.context().redactor().apply(reply).path("value");
    String text = shown.isString() ? shown.asString() : Json.compact(shown);
    if (text.length() > LONGEST_VALUE) {
      execution.hint(
          "value was cut from %d characters to %d.".formatted(text.length(), LONGEST_VALUE));
      shown = Json.tree(Texts.shorten(text, LONGEST_VALUE));
    }
    execution.answer(shown);
  }
}
