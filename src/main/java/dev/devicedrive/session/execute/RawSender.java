package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.redact.PageTokens;
import dev.devicedrive.core.redact.UrlTokens;
import dev.devicedrive.device.webdriver.dialect.RawCommand;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.web.StoredHtml;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.RawStep;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Sends a caller's own command and answers with the driver's value. */
final class RawSender {
  private static final int LONGEST_VALUE = 12_000;

  private static final Pattern PAGE = Pattern.compile("(?i)\\s*<(!doctype html|html|head|body)\\b");

  private static final Pattern HIDDEN_MARKUP = Pattern.compile("(?i)<(input|script|meta)\\b");

  private RawSender() {}

  static void perform(RawStep step, StepExecution execution) {
    Optional<String> typed = step.typedText();
    if (typed.isPresent()) {
      boolean secret = execution.reader().secrets().anyPasswordOn(execution.reader().view());
      execution.typing(null, typed.get(), secret, () -> send(step, execution, secret));
    } else {
      send(step, execution, false);
    }
    if (!step.onlyReads()) {
      execution.finish(SettleWait.BRIEF);
    }
  }

  private static void send(RawStep step, StepExecution execution, boolean secret) {
    JsonNode value = RawCommand.send(step, execution.driver(), secret);
    execution.context().logs().noteRawCommand(step.path());
    Screen screen = execution.screen();
    if (screen.platform() == Platform.WEB) {
      value = PageTokens.mask(value, text -> asStored(text, step, screen));
    } else if (value.isString()) {
      value = StringNode.valueOf(asStored(value.asString(), step, screen));
    }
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

  /** A source, an address or a field's text, without what the store and the list leave out. */
  private static String asStored(String answer, RawStep step, Screen screen) {
    UnaryOperator<String> hide = screen.withSecretFields(UnaryOperator.identity());
    if (screen.platform() == Platform.WEB) {
      return PAGE.matcher(answer).lookingAt()
          ? StoredHtml.whole(answer, hide)
          : HIDDEN_MARKUP.matcher(answer).find()
              ? StoredHtml.part(answer, hide)
              : hide.apply(UrlTokens.maskOfPage(answer));
    }
    try {
      return step.path().equals("/source")
          ? AppReader.read(answer).source().stored(hide)
          : hide.apply(answer);
    } catch (Failure notASource) {
      // Raw is how a caller looks at a source that cannot be read.
      return answer;
    }
  }
}
