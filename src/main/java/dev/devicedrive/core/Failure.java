package dev.devicedrive.core;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The one failure that reaches a caller: a code, what went wrong, and what to do next. */
public class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String message;
  private final String next;
  private final ObjectNode details;

  public Failure(ErrorCode code, String message, String next) {
    this(code, message, next, null);
  }

  public Failure(ErrorCode code, String message, String next, @Nullable Throwable cause) {
    this(code, message, next, cause, Json.object());
  }

  private Failure(
      ErrorCode code, String message, String next, @Nullable Throwable cause, ObjectNode details) {
    super(message, cause);
    this.code = code;
    this.message = message;
    this.next = next;
    this.details = details;
  }

  public static Failure badInput(String message, String next) {
    return new Failure(ErrorCode.BAD_INPUT, message, next);
  }

  public static Failure unsupported(String message, String next) {
    return new Failure(ErrorCode.UNSUPPORTED, message, next);
  }

  /** Returns a copy whose reply also has this field. */
  public Failure with(String field, Object value) {
    ObjectNode more = details.deepCopy();
    more.set(field, Json.tree(value));
    return new Failure(code, message, next, getCause(), more);
  }

  /** Returns a copy whose message starts by saying where the fault lies. */
  public Failure at(String place) {
    return new Failure(code, place + ": " + message, next, getCause(), details);
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }

  public String next() {
    return next;
  }

  /** The fields that {@link #with} has added. */
  public ObjectNode details() {
    return details.deepCopy();
  }

  /** The body of the failed reply, also the form in which failures are stored. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("error", code.name()).put("message", message);
    json.put("next", next).setAll(details.deepCopy());
    return json;
  }
}
