package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import java.util.Base64;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a tool answers. The server redacts {@code json} on the way out.
 *
 * @param afterSend runs once the reply is written, or dropped because the call was cancelled, and
 *     before any call that is ordered after this one
 */
public record Reply(
    ObjectNode json,
    Optional<RedactedText> text,
    Optional<Image> image,
    boolean isError,
    Runnable afterSend) {

  /** A picture, already encoded for the wire. */
  public record Image(String base64, String mimeType) {}

  /** A successful reply: an {@link ObjectNode}, or a record or map that is written as one. */
  public static Reply of(Object json) {
    return new Reply(
        (ObjectNode) Json.tree(json), Optional.empty(), Optional.empty(), false, () -> {});
  }

  /** A failed reply to which more can be added; with nothing to add, throw the failure. */
  public static Reply failed(Failure failure) {
    return of(failure.toJson()).asError();
  }

  public Reply asError() {
    return new Reply(json, text, image, true, afterSend);
  }

  public Reply withText(RedactedText text) {
    return new Reply(json, Optional.of(text), image, isError, afterSend);
  }

  public Reply withImage(byte[] bytes, String mimeType) {
    Image image = new Image(Base64.getEncoder().encodeToString(bytes), mimeType);
    return new Reply(json, text, Optional.of(image), isError, afterSend);
  }

  public Reply afterSend(Runnable afterSend) {
    return new Reply(json, text, image, isError, afterSend);
  }
}
