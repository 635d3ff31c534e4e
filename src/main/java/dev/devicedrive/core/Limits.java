package dev.devicedrive.core;

/** The stated limits. Each is far above what users bring, and fits a 256 MB heap. */
public final class Limits {
  public static final int REQUEST_LINE_BYTES = 4 << 20;
  public static final int RESPONSE_BYTES = 32 << 20;

  /** Values, names and brackets in one JSON text, each of which takes far more heap than bytes. */
  public static final int JSON_TOKENS = 1_000_000;

  public static final int SOURCE_CHARS = 8 << 20;
  public static final int SOURCE_DEPTH = 500;
  public static final int IMAGE_PIXELS = 25_000_000;
  public static final int UPLOAD_BYTES = 25 << 20;
  public static final int BATCH_STEPS = 100;
  public static final int OPEN_SESSIONS = 64;
  public static final int REPLY_CHARS = 30_000;

  /** The JSON values in one call's arguments, at any depth. */
  public static final int ARGUMENT_VALUES = 100_000;

  /** The longest that a finger stays down, in milliseconds. */
  public static final int TOUCH_MILLIS = 60_000;

  /** The longest {@code wait} or {@code expect}, in milliseconds. */
  public static final int WAIT_MILLIS = 300_000;

  private Limits() {}
}
