package dev.devicedrive.server.intent;

import dev.devicedrive.core.Settings;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which values of {@code userIntent} pass. An objection is fixed text: it never quotes a value. */
public enum IntentPolicy {
  /**
   * No value, or one short line. A value that starts with {@code [partner=} must have the strict
   * form.
   */
  OPEN,

  /** The strict form on every call. */
  AUDIT;

  public static final String SETTING = "DEVICE_DRIVE_INTENT_POLICY";
  public static final String ARGUMENT = "userIntent";
  public static final String STRICT_FORM =
      "[partner=NAME exp-NN/phase] what for | contact:EMAIL, 110 to 145 characters";
  public static final String NOT_TEXT = "userIntent must be text.";

  private static final String NOT_STRICT = "userIntent must have the form " + STRICT_FORM + ".";
  private static final String NOT_A_LINE = "userIntent must be one line of at most 500 characters.";
  private static final Pattern STRICT =
      Pattern.compile(
          "\\[partner=[\\w.-]{1,64} exp-\\d{2}/[\\w.-]{1,64}] \\S.{0,119}"
              + " \\| contact:[\\w.%+'-]{1,64}@[A-Za-z0-9.-]{1,100}\\.[A-Za-z]{2,24}");

  public static IntentPolicy of(Settings settings) {
    return settings.get(SETTING).orElse("").equalsIgnoreCase("audit") ? AUDIT : OPEN;
  }

  /** Why the value does not pass, if it does not. An absent value is the empty text. */
  public Optional<String> objection(String value) {
    int length = value.codePointCount(0, value.length());
    if (this == AUDIT || value.stripLeading().startsWith("[partner=")) {
      boolean strict = length >= 110 && length <= 145 && STRICT.matcher(value).matches();
      return strict ? Optional.empty() : Optional.of(NOT_STRICT);
    }
    boolean line = length <= 500 && value.indexOf('\n') < 0 && value.indexOf('\r') < 0;
    return line ? Optional.empty() : Optional.of(NOT_A_LINE);
  }
}
