package dev.devicedrive.device.kobiton.api;

import java.time.Duration;

/**
 * Our estimates of the cloud's delays, which it does not report itself.
 *
 * @param readiness how long a device may refuse sessions after it was reserved
 * @param cooldown how long a device cleans up after a forced end
 * @param cleanup how long a device may clean up after a clean end, which it does not always do
 * @param parsing how long a start waits for an app to be parsed
 * @param poll the first pause of each wait; later ones are longer
 */
public record CloudDelays(
    Duration readiness, Duration cooldown, Duration cleanup, Duration parsing, Duration poll) {
  public static final CloudDelays KOBITON =
      new CloudDelays(
          Duration.ofMinutes(2),
          Duration.ofMinutes(5),
          Duration.ofMinutes(5).plusSeconds(30),
          Duration.ofMinutes(10),
          Duration.ofMillis(250));

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  public CloudDelays withCooldown(Duration other) {
    return new CloudDelays(readiness, other, cleanup, parsing, poll);
  }

  /** The pause before asking again: a quarter of the time waited so far, within bounds. */
  public Duration pauseAfter(Duration waited) {
    Duration pause = poll.plus(waited.dividedBy(4));
    return pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE;
  }
}
