package dev.devicedrive.server.mcp;

import dev.devicedrive.core.RedactedText;
import java.util.Optional;

/** A {@link Reply} that is ready to send: redacted, and within the limit on its length. */
record RedactedReply(
    RedactedText json,
    Optional<RedactedText> text,
    Optional<Reply.Image> image,
    boolean isError,
    Runnable afterSend) {}
