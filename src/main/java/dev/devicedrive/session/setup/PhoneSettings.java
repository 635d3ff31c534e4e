package dev.devicedrive.session.setup;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.OriginalSettings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.webdriver.state.DeviceState;
import dev.devicedrive.device.webdriver.state.PhoneState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts back a phone's settings: this session's at its end, and at its start those of one that could
 * not.
 */
final class PhoneSettings {
  private final Lease lease;
  private final boolean ios;
  private final OriginalSettings originals;
  private final PhoneState state;
  private final ObjectNode capabilities;
  private volatile boolean changing;
  private volatile boolean ended;

  PhoneSettings(Lease lease, boolean ios, Workspace workspace, Time time) {
    SessionHandle handle = lease.handle();
    // Emulators take their serials in turns, so one is known by its name.
    String udid = handle.device().avd().isEmpty() ? handle.device().udid() : handle.device().avd();
    this.lease = lease;
    this.ios = ios;
    this.originals =
        new OriginalSettings(
            workspace,
            handle.device().provider() + " " + (udid.isEmpty() ? handle.sessionId() : udid));
    this.capabilities = handle.requested().deepCopy().setAll(handle.granted());
    this.state = PhoneState.of(lease.wire(), ios, capabilities, originals, time);
  }

  PhoneState state() {
    return state;
  }

  /** Returns what the caller should be told. */
  synchronized List<String> begin(Optional<Locale> locale) {
    List<String> hints = new ArrayList<>();
    boolean setsLocale = capabilities.has("appium:language") || capabilities.has("language");
    List<String> left =
        state.changed().stream()
            .filter(name -> !(setsLocale && name.equals(PhoneState.LOCALE)))
            .toList();
    if (!left.isEmpty()) {
      state.keepingAppRunning(
          () ->
              hints.add(
                  putBack(left)
                      .map(
                          why ->
                              "An earlier session changed the device, and not all could be put back: "
                                  + why)
                      .orElse(
                          "Put back what an earlier session had left changed: "
                              + String.join(", ", left)
                              + ".")));
      left.forEach(originals::forget);
    }
    locale.map(Locale::toLanguageTag).flatMap(this::noteLocale).ifPresent(hints::add);
    return hints;
  }

  /** A change and the end take turns, so that no change comes after the settings are put back. */
  synchronized void change(Consumer<DeviceState> work) {
    changing = true;
    try {
      if (ended) {
        throw new Failure(
            ErrorCode.SESSION_GONE, "The session is ending.", "Start another with startSession.");
      }
      work.accept(state);
    } finally {
      changing = false;
    }
  }

  void refuseChanges() {
    ended = true;
  }

  /** Whether {@link #end} has anything to do. */
  boolean isChanged() {
    return changing || originals.any();
  }

  /** Returns a warning, or empty text. */
  synchronized String end() {
    return putBack(state.changed())
        .map(why -> "Not put back, which the device's next session tries again: " + why)
        .orElse("");
  }

  /** Returns the names of those that failed, and why. */
  private Optional<String> putBack(List<String> names) {
    Map<String, String> failed = new LinkedHashMap<>();
    for (String name : names) {
      try {
        state.putBack(name);
      } catch (Failure failure) {
        failed.put(name, failure.getMessage());
      }
    }
    return failed.values().stream()
        .findFirst()
        .map(why -> String.join(", ", failed.keySet()) + ". " + why);
  }

  private Optional<String> noteLocale(String wanted) {
    Optional<String> before = Json.text(capabilities.path(StartLocale.BEFORE));
    before
        .filter(tag -> !tag.equals(wanted))
        .ifPresent(tag -> originals.keep(PhoneState.LOCALE, tag));
    // iOS gives the locale to the app alone, so the device's own proves nothing.
    Optional<String> other =
        ios
            ? Optional.empty()
            : CleanupRetry.uncancelled(() -> PhoneState.locale(lease.wire()))
                .filter(now -> !now.equals(wanted));
    if (other.isPresent()) {
      return Optional.of(
          "The device reports the locale %s, not %s.".formatted(other.get(), wanted));
    }
    boolean lasts = !ios || !state.isRealIphone();
    return before.isEmpty() && lasts
        ? Optional.of(
            "The device's earlier locale is not known, so %s is not undone at the end."
                .formatted(wanted))
        : Optional.empty();
  }
}
