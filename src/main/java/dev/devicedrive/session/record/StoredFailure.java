package dev.devicedrive.session.record;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.session.execute.StepResult;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * A failure as it is stored.
 *
 * @param code the name of an {@link ErrorCode}, perhaps one of a later release
 * @param details the further fields of the failure's reply
 */
public record StoredFailure(String code, String message, String next, ObjectNode details) {
  /** Only the start of such a message is ours; what follows may quote anything. */
  private static final Pattern W3C_ERROR =
      Pattern.compile(
          Pattern.quote(DriverFailure.PREFIX)
              + "(invalid selector|invalid argument|javascript error|no such frame|no such window)\\b");

  static StoredFailure of(Failure failure) {
    return new StoredFailure(
        failure.code().name(), failure.getMessage(), failure.next(), failure.details());
  }

  public boolean is(ErrorCode other) {
    return code.equals(other.name());
  }

  /** Whether a {@code select} tapped its target before it failed. */
  public boolean tapped() {
    return details.path(StepResult.TAPPED).asBoolean(false);
  }

  /** The W3C error behind an {@code UPSTREAM_ERROR}, which the format keeps only in the message. */
  public Optional<String> driverError() {
    Matcher error = W3C_ERROR.matcher(message);
    return is(ErrorCode.UPSTREAM_ERROR) && error.lookingAt()
        ? Optional.of(error.group(1))
        : Optional.empty();
  }
}
