package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.OriginalSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * Changes a phone's settings and puts them back. The original value is on disk before the change is
 * sent, and a change counts only once the phone reports it.
 */
final class SettingChanges {
  private static final Duration CONFIRM_WAIT = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(250);

  private final OriginalSettings originals;
  private final Time time;

  SettingChanges(OriginalSettings originals, Time time) {
    this.originals = originals;
    this.time = time;
  }

  /** Gives the setting the value that {@code change} makes of its present one. */
  void change(Setting setting, UnaryOperator<String> change) {
    String before =
        setting
            .usual()
            .or(setting.reader())
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "The server does not report the device's %s, so it could not be put back. Nothing was changed."
                            .formatted(setting.name()),
                        "Change it in the device's settings, or send the server's own command with raw."));
    String value = change.apply(before);
    if (setting.usual().isEmpty() && value.equals(before)) {
      return;
    }
    write(setting, before, value);
    confirm(setting, value);
  }

  /**
   * Sends the value. {@code original} is what the setting is put back to, if this is its first
   * change.
   */
  void write(Setting setting, String original, String value) {
    boolean first = originals.keep(setting.name(), original);
    try {
      setting.writer().accept(value);
    } catch (Failure failure) {
      if (first && failure.code() == ErrorCode.UNSUPPORTED) {
        originals.forget(setting.name());
      }
      throw failure;
    }
  }

  Optional<String> original(String name) {
    return Optional.ofNullable(originals.all().get(name));
  }

  void putBack(Setting setting, String original) {
    setting.writer().accept(original);
    confirm(setting, original);
  }

  /** Whether the condition comes true within the time that a phone may take. */
  boolean soon(BooleanSupplier condition) {
    Deadline deadline = Deadline.after(time, CONFIRM_WAIT);
    while (!condition.getAsBoolean()) {
      if (deadline.passed()) {
        return false;
      }
      deadline.pause(POLL);
    }
    return true;
  }

  private void confirm(Setting setting, String value) {
    if (setting.usual().isEmpty()
        && !soon(() -> setting.reader().get().equals(Optional.of(value)))) {
      throw Failure.unsupported(
          "The device took the command, but its %s did not change.".formatted(setting.name()),
          "Change it in the device's settings or in the app's own prompt.");
    }
  }
}
