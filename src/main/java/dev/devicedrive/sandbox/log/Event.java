package dev.devicedrive.sandbox.log;

/** Something that happened. A {@code sessionId} is the WebDriver id. */
public sealed interface Event {
  /** The hub opened a session, whether or not its reply arrived. */
  record SessionCreated(String sessionId, long kobitonSessionId, String udid, int build)
      implements Event {}

  /** The hub refused to open a session. */
  record SessionRefused(String message) implements Event {}

  record SessionEnded(String sessionId, Ending how) implements Event {}

  record Reserved(long reservationId, String udid) implements Event {}

  record Released(long reservationId, String udid) implements Event {}

  /** Storage took a whole file. */
  record Uploaded(String filename, long bytes) implements Event {}

  /**
   * Input that reached a phone.
   *
   * @param kind such as {@code tap}, {@code type} or {@code swipe}
   * @param screen the title of the screen that it arrived on
   * @param target the label of what it landed on; {@code keyboard} for any key; else empty
   * @param row the product of the target's row; else empty
   * @param text what was typed or asked for; masked in a password field and in private mode
   */
  record Action(
      String sessionId, String kind, String screen, String target, String row, String text)
      implements Event {}

  /** A request met a fault. The session id is empty for a request outside a session. */
  record FaultInjected(String sessionId, Fault fault, Moment moment, String request)
      implements Event {}

  /** How a session ended. */
  enum Ending {
    /** By WebDriver DELETE. */
    DELETED,
    /** By the REST terminate route. */
    TERMINATED,
    /** No command came within {@code newCommandTimeout}. */
    TIMED_OUT,
    /** By an injected fault. */
    VANISHED
  }

  /** What goes wrong with a request. */
  enum Fault {
    /** The connection is closed with no reply. */
    RESET,
    /** The same, after a wait. */
    STALL,
    /** 429 with {@code Retry-After}. */
    THROTTLE,
    /** 502, 503 or 504 with a gateway's HTML page. */
    GATEWAY,
    /** Half of the promised body. */
    CUT_BODY,
    /** The session ends, and the hub no longer knows it. */
    VANISH
  }

  /** Whether a fault strikes before or after the request is carried out. */
  enum Moment {
    BEFORE,
    AFTER
  }
}
