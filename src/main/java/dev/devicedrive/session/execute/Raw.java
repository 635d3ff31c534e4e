package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.webdriver.dialect.RawCommand;
import dev.devicedrive.device.webdriver.dialect.RawCommand.Method;
import dev.devicedrive.session.read.SettleWait;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Sends a caller's own command and answers with the driver's value. */
record Raw(RawCommand command) implements StepHandler {
  private static final int LONGEST_VALUE = 12_000;

  static Raw parse(Fields fields) {
    return new Raw(
        new RawCommand(
            fields
                .choice("method", Method.class)
                .orElse(fields.has("body") ? Method.POST : Method.GET),
            fields.requiredText("path"),
            fields.object("body").orElseGet(Json::object)));
  }

  @Override
  public void perform(StepExecution execution) {
    Optional<String> typed = command.typedText();
    if (typed.isPresent()) {
      boolean secret =
          execution.context().revealedPasswords().anyPasswordOn(execution.reader().view());
      execution.typing(typed.get(), secret, () -> send(execution, secret));
    } else {
      send(execution, false);
    }
    if (!command.onlyReads()) {
      execution.finish(SettleWait.BRIEF);
    }
  }

  private void send(StepExecution execution, boolean secret) {
    JsonNode value = command.sendTo(execution.context().driver(), secret);
    JsonNode shown =
        execution
            .context()
            .redactor()
            .apply(
                Json.object().set("value", value.isMissingNode() ? NullNode.getInstance() : value))
            .path("value");
    String text = shown.isString() ? shown.asString() : Json.compact(shown);
    if (text.length() > LONGEST_VALUE) {
      execution.hint(
          "value was cut from %d characters to %d.".formatted(text.length(), LONGEST_VALUE));
      shown = Json.tree(Texts.shorten(text, LONGEST_VALUE));
    }
    execution.answer(shown);
  }
}
