package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.devices.Unavailability;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.webdriver.DriverFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Asks the hub for a session until a device that we have just reserved or left is ready. Only a
 * refusal that proves that no session was made is ever followed by another request.
 */
final class HubRetries {
  private static final Pattern ABOUT_THE_REQUEST =
      Pattern.compile(
          "(?i)capabilit|invalid|\\bapp(lication)?\\b|browser|install|required|plan\\b|limit");

  private final Cloud cloud;
  private final Device device;
  private final Capabilities asked;

  HubRetries(Cloud cloud, Device device, Capabilities asked) {
    this.asked = asked;
    this.cloud = cloud;
    this.device = device;
  }

  <T> T create(Supplier<T> attempt, Progress progress) {
    Instant began = cloud.time().now();
    LedgerHistory history = cloud.ledger().history();
    Optional<Instant> reserved =
        history
            .reservationOf(device.udid(), began)
            .filter(held -> held.readyAt() == null)
            .map(Reservation::at);
    Deadline deadline = new Deadline(cloud.time(), readyBy(history, reserved).orElse(began));
    while (true) {
      Cancelled.check();
      try {
        return attempt.get();
      } catch (DriverFailure refusal) {
        if (!provesNoSession(refusal) || refusal.code() == ErrorCode.AUTH_FAILED) {
          throw refusal;
        }
        Cancelled.check();
        boolean aboutDevice = isAboutDevice(refusal.reason());
        // No known reply shows how a reserved device says "not ready yet", so any vague
        // refusal may mean that.
        boolean mayPass = aboutDevice || (reserved.isPresent() && isVague(refusal));
        if (!mayPass || deadline.passed()) {
          throw aboutDevice
              ? new Unavailability(cloud).of(device, refusal.reason())
              : refused(refusal);
        }
        Duration waited = Duration.between(began, cloud.time().now());
        progress.report(
            "Waiting for %s to be ready (%d s)".formatted(device.deviceName(), waited.toSeconds()));
        deadline.pause(cloud.delays().pauseAfter(waited));
      }
    }
  }

  /** When the device should be ready; empty where waiting will not help. */
  private Optional<Instant> readyBy(LedgerHistory history, Optional<Instant> reserved) {
    if (device.state() == Device.State.OFFLINE || device.state() == Device.State.COOLDOWN) {
      return Optional.empty();
    }
    return Stream.concat(
            reserved.map(at -> at.plus(cloud.delays().readiness())).stream(),
            history
                .cleanEndOn(device.udid(), device.deviceId())
                .map(at -> at.plus(cloud.delays().cleanup()))
                .stream())
        .max(Comparator.naturalOrder());
  }

  /**
   * Whether it is certain that no session was made. The hub's own "device unavailable" proves it
   * whatever the HTTP status; a gateway's error does not.
   */
  private static boolean provesNoSession(DriverFailure refusal) {
    return refusal.code() != ErrorCode.OUTCOME_UNKNOWN
        || refusal.reason().startsWith("device_unavailable")
        || (refusal.status() == 500
            && refusal.error().equals("unknown error")
            && Unavailability.isMeantBy(refusal.reason()));
  }

  /**
   * Whether the refusal means that the device is busy. "No device matches the capabilities" means
   * that only if we asked for the device's own name and version.
   */
  private boolean isAboutDevice(String reason) {
    boolean asListed =
        asked.text("platformVersion").orElse("").equals(device.platformVersion())
            && asked.text("deviceName").orElse("").equals(device.deviceName());
    return Unavailability.isMeantBy(reason) && (asListed || !reason.contains("capabilit"));
  }

  private static boolean isVague(DriverFailure refusal) {
    return refusal.code() == ErrorCode.UPSTREAM_ERROR
        && !ABOUT_THE_REQUEST.matcher(refusal.reason()).find();
  }

  private static Failure refused(DriverFailure refusal) {
    if (refusal.reason().matches("(?is).*(still|being) pars.*")) {
      return new Failure(
          ErrorCode.APP_NOT_READY,
          refusal.getMessage(),
          "Wait with getAppParsingStatus, then start again.");
    }
    if (refusal
        .reason()
        .matches(
            "(?is).*\\bapp\\b.*\\b(not (match|compatible)|incompatible)\\b.*\\b(platform|device)\\b.*")) {
      return Failure.badInput(
          refusal.getMessage(), "No session was made. Give the build for this device's platform.");
    }
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        refusal.getMessage(),
        "No session was made. Correct what the message names, or try again in a moment.");
  }
}
