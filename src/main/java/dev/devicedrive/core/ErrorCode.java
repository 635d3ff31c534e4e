package dev.devicedrive.core;

/** The stable codes of failed replies. Callers branch on these, so none is ever renamed. */
public enum ErrorCode {
  BAD_INPUT,
  NO_SUCH_SESSION,
  UNSUPPORTED,
  MAX_ITERS_REACHED,
  LIMIT_EXCEEDED,

  STALE_REF,
  NOT_FOUND,
  AMBIGUOUS,
  NOT_INTERACTABLE,
  EXPECTATION_FAILED,
  /** The app under test died or stopped responding. */
  APP_CRASHED,

  NO_CREDENTIALS,
  AUTH_FAILED,
  DEVICE_UNAVAILABLE,
  APP_NOT_READY,
  APP_PARSE_FAILED,

  SESSION_GONE,
  /** The request was sent and its answer lost: it may have taken effect. */
  OUTCOME_UNKNOWN,
  UPSTREAM_ERROR,
  TIMEOUT,

  /** A file under {@code .kobiton/} could not be written or read. */
  STORE_FAILED,
  /** A fault of this program. */
  INTERNAL_ERROR
}
