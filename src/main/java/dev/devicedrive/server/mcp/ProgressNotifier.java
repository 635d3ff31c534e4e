package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import tools.jackson.databind.JsonNode;

/** The progress notifications of one call: none without a token, and none after its reply. */
final class ProgressNotifier implements Progress {
  private final JsonNode token;
  private final LineWriter lineWriter;
  private final Redactor redactor;
  private volatile boolean open;
  private int count;
  private String latest = "Still working";

  ProgressNotifier(JsonNode params, LineWriter lineWriter, Redactor redactor) {
    this.token = params.path("_meta").path("progressToken");
    this.lineWriter = lineWriter;
    this.redactor = redactor;
    this.open = token.isString() || token.isNumber();
  }

  boolean isOpen() {
    return open;
  }

  @Override
  public synchronized void report(String message) {
    latest = message;
    if (open) {
      lineWriter.send(
          LineWriter.notification(
              "notifications/progress",
              Json.object()
                  .set("progressToken", token)
                  .put("progress", ++count)
                  .put("message", Texts.shorten(redactor.apply(message), 500))));
    }
  }

  /** Repeats the latest message, since hosts give up on a call that stays silent. */
  synchronized void heartbeat() {
    report(latest);
  }

  /** Sends nothing further. Never waits, even for a client that has stopped reading. */
  void mute() {
    open = false;
  }

  /** Also waits for a notification that is being written, so that the reply comes last. */
  synchronized void close() {
    mute();
  }
}
