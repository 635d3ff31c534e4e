package dev.devicedrive.server.mcp;

import dev.devicedrive.core.RedactedText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@link Reply} that is ready to send: redacted, and within the limit on its length. */
record RedactedReply(
    RedactedText json,
    Optional<RedactedText> text,
    Optional<Reply.Image> image,
    boolean isError,
    Runnable afterSend) {

  /** The JSON, then the text unless it is blank: some model APIs refuse an empty text block. */
  List<String> textBlocks() {
    return Stream.concat(Stream.of(json), text.stream())
        .map(RedactedText::text)
        .filter(block -> !block.isBlank())
        .toList();
  }
}
