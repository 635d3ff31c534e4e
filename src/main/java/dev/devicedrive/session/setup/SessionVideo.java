package dev.devicedrive.session.setup;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.state.ScreenRecorder;
import java.time.Duration;
import java.util.Optional;

/** A session's video, stored part by part. No failure of it fails a step. */
final class SessionVideo {
  private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(60);

  private final ScreenRecorder recorder;
  private final SessionFolder folder;
  private final Time time;

  /** Why the driver cannot record; empty if it may. */
  private final Optional<String> obstacle;

  private final boolean cloudRecords;
  private volatile boolean on;

  SessionVideo(Lease lease, Platform device, boolean wanted, SessionFolder folder, Time time) {
    this.recorder = new ScreenRecorder(lease.wire(), device == Platform.IOS, time);
    this.folder = folder;
    this.time = time;
    this.obstacle = obstacle(lease, device);
    this.cloudRecords = lease.traits().contains(Lease.Trait.RECORDED);
    this.on = wanted;
  }

  boolean isOn() {
    return on && obstacle.isEmpty();
  }

  /** Starts to record if that was asked for. Returns why it cannot be done, if so. */
  synchronized Optional<String> begin() {
    if (!on) {
      return Optional.empty();
    }
    Optional<String> why = obstacle.or(() -> attempt(recorder::start));
    on = why.isEmpty();
    return why.map(
        reason ->
            "No video is recorded through the driver. %s %s"
                .formatted(
                    reason,
                    cloudRecords
                        ? "getSessionArtifacts links the cloud's own, if it makes one."
                        : "The report has a screenshot of each step."));
  }

  synchronized void keepRecording() {
    if (isOn() && recorder.isNewPartDue()) {
      attempt(this::storePart);
      attempt(recorder::start);
    }
  }

  /** Returns a warning, or empty text. */
  synchronized String end() {
    on = false;
    return attempt(this::storePart)
        .map(why -> "The last part of the video is lost. " + why)
        .orElse("");
  }

  private static Optional<String> obstacle(Lease lease, Platform device) {
    if (lease.traits().contains(Lease.Trait.NO_SCREEN_STREAM)) {
      return Optional.of(
          "It needs the simulator's screen stream, which is off because the whole network could watch it. If the user trusts the network, start with a free port as the capability mjpegServerPort.");
    }
    return device == Platform.WEB
        ? Optional.of("A browser's driver cannot record.")
        : Optional.empty();
  }

  private void storePart() {
    recorder.stop(FETCH_TIMEOUT).ifPresent(folder::addVideo);
  }

  /** Returns why it failed, which is also noted in the timeline. */
  private Optional<String> attempt(Runnable command) {
    try {
      command.run();
      return Optional.empty();
    } catch (Failure failure) {
      String why =
          Texts.shorten(
              failure instanceof DriverFailure said ? said.reason() : failure.getMessage(), 200);
      folder.note(time.now(), "video: " + why);
      return Optional.of(why.endsWith(".") ? why : why + ".");
    }
  }
}
