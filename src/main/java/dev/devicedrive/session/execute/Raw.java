package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.webdriver.dialect.RawCommand;
import dev.devicedrive.device.webdriver.dialect.RawCommand.Method;
import dev.devicedrive.session.read.Patience;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Sends a caller's own command and answers with the driver's value. */
record Raw(RawCommand command) implements Deed {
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
  public void perform(Stage stage) {
    Optional<String> typed = command.typedText();
    if (typed.isPresent()) {
      boolean secret = stage.rig().unmasked().anyPasswordOn(stage.eyes().view());
      stage.typing(typed.get(), secret, () -> send(stage, secret));
    } else {
      send(stage, false);
    }
    if (!command.onlyReads()) {
      stage.finish(Patience.BRIEF);
    }
  }

  private void send(Stage stage, boolean secret) {
    JsonNode value = command.sendTo(stage.rig().driver(), secret);
    JsonNode shown =
        stage
            .rig()
            .redactor()
            .apply(
                Json.object().set("value", value.isMissingNode() ? NullNode.getInstance() : value))
            .path("value");
    String text = shown.isString() ? shown.asString() : Json.compact(shown);
    if (text.length() > LONGEST_VALUE) {
      stage.hint("value was cut from %d characters to %d.".formatted(text.length(), LONGEST_VALUE));
      shown = Json.tree(Texts.shorten(text, LONGEST_VALUE));
    }
    stage.answer(shown);
  }
}
