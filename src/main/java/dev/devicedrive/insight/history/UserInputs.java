package dev.devicedrive.insight.history;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.kobiton.KobitonProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** What a person did to a session's device in Kobiton's live view. A server has one of these. */
public final class UserInputs {
  /** Kobiton asks for no more than one request a second. */
  private static final Duration SPACING = Duration.ofSeconds(1);

  private final SessionLookup lookup;
  private final Time time;
  private Instant nextRequest = Instant.MIN;

  public UserInputs(SessionLookup lookup, Time time) {
    this.lookup = lookup;
    this.time = time;
  }

  public ObjectNode of(String id, Optional<Long> sinceMillis, Optional<Long> limit, String intent) {
    MergedSession session = lookup.stored(id).orElseGet(() -> lookup.inCloud(id));
    KobitonProvider cloud =
        lookup
            .cloudOf(session)
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "Only a session of this Kobiton account reports a person's touches.",
                        "Call screen to see what has changed."));
    awaitTurn();
    return cloud
        .cloud()
        .asReply(
            "events",
            cloud
                .sessions()
                .userInputs(session.number().orElseThrow(), sinceMillis, limit, intent));
  }

  private synchronized void awaitTurn() {
    Instant now = time.now();
    if (now.isBefore(nextRequest)) {
      time.sleep(Duration.between(now, nextRequest));
    }
    nextRequest = time.now().plus(SPACING);
  }
}
