package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The browser's tabs: which is being driven, and which led to it. */
final class Tabs {
  private final Wire wire;
  private final Runnable onSwitch;
  private final Set<String> known = new HashSet<>();
  private final Deque<String> openers = new ArrayDeque<>();
  private boolean surveyed;
  private boolean supported = true;

  Tabs(Wire wire, Runnable onSwitch) {
    this.wire = wire;
    this.onSwitch = onSwitch;
  }

  /** Notes the tabs that were there before any action, so that none is taken for a new one. */
  void survey() {
    if (!surveyed) {
      known.addAll(handles());
      surveyed = true;
    }
  }

  /** Moves to a tab that has opened since the last look, if there is one. */
  boolean follow() {
    survey();
    List<String> fresh = handles().stream().filter(handle -> !known.contains(handle)).toList();
    if (fresh.isEmpty()) {
      return false;
    }
    known.addAll(fresh);
    Optional<String> current = current();
    if (current.filter(fresh::contains).isPresent()) {
      // The caller has moved here itself, by a raw command or to another web view.
      return false;
    }
    current.ifPresent(openers::push);
    switchTo(fresh.get(fresh.size() - 1));
    return true;
  }

  boolean hasOpener() {
    return !openers.isEmpty() && handles().stream().anyMatch(openers::contains);
  }

  /** Closes this tab and returns to the one that opened it. */
  void close() {
    wire.send("DELETE", "/window", null, false);
    leaveClosed();
  }

  /** Moves from a tab that has closed to its opener, or else to any that is left. */
  void leaveClosed() {
    List<String> open = handles();
    openers.retainAll(open);
    if (open.isEmpty()) {
      throw new Failure(
          ErrorCode.SESSION_GONE,
          "The browser's last tab has closed.",
          "Start another session with startSession.");
    }
    switchTo(openers.isEmpty() ? open.get(open.size() - 1) : openers.pop());
  }

  private Optional<String> current() {
    try {
      return Json.text(wire.get("/window"));
    } catch (DriverFailure failure) {
      if (failure.error().equals("no such window")) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private void switchTo(String handle) {
    wire.query("/window", Json.object().put("handle", handle).put("name", handle));
    onSwitch.run();
  }

  private List<String> handles() {
    try {
      return supported
          ? wire.get("/window/handles").valueStream().flatMap(it -> Json.text(it).stream()).toList()
          : List.of();
    } catch (DriverFailure failure) {
      // Some drivers answer a command that they lack with a plain error, which must not stop reads.
      boolean lacking = !surveyed && failure.error().equals("unknown error");
      if (!failure.lacksCommand() && !lacking) {
        throw failure;
      }
      supported = false;
      return List.of();
    }
  }
}
