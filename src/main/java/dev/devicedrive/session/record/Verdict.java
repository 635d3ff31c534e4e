package dev.devicedrive.session.record;

/**
 * The agent's report, through {@code control}, that its goal is done or blocked.
 *
 * @param end whether a blocked session is ended too; one that is done always is
 */
public record Verdict(Status status, String reason, boolean end, boolean keepReservation) {
  /** Whether the goal was reached, or needs the user. */
  public enum Status {
    DONE,
    BLOCKED
  }

  public boolean ends() {
    return end || status == Status.DONE;
  }
}
