package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.Wire;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Records a phone's screen through its driver, in parts. Android's driver keeps only the last three
 * minutes of a longer recording unless its machine has ffmpeg, and a reply's size is limited.
 */
public final class ScreenRecorder {
  private static final Duration LONGEST_PART = Duration.ofMinutes(3);
  private static final Duration NEW_PART_AFTER = Duration.ofMinutes(2);

  /** Keeps the longest part, in Base64, within the limit of a reply. */
  private static final int BITS_A_SECOND = 800_000;

  private final Wire wire;
  private final boolean ios;
  private final Time time;
  private volatile Deadline newPart;

  public ScreenRecorder(Wire wire, boolean ios, Time time) {
    this.wire = wire;
    this.ios = ios;
    this.time = time;
    this.newPart = Deadline.after(time, Duration.ZERO);
  }

  /** Begins a part. iOS's default codec is one that no browser plays. */
  public void start() {
    newPart = Deadline.after(time, NEW_PART_AFTER);
    ObjectNode body = Json.object();
    ObjectNode options =
        body.putObject("options")
            .put("timeLimit", LONGEST_PART.toSeconds())
            .put("forceRestart", true);
    if (ios) {
      options
          .put("videoType", "libx264")
          .put("pixelFormat", "yuv420p")
          .put("videoScale", "-2:1280");
    } else {
      options.put("bitRate", BITS_A_SECOND);
    }
    wire.post("/appium/start_recording_screen", body);
  }

  public boolean isNewPartDue() {
    return newPart.passed();
  }

  /** Ends the part, and returns it as an MP4 file; empty if nothing was being recorded. */
  public Optional<byte[]> stop(Duration timeout) {
    String base64 = wire.post("/appium/stop_recording_screen", Json.object(), timeout).asString("");
    try {
      return Optional.of(Base64.getMimeDecoder().decode(base64)).filter(video -> video.length > 0);
    } catch (IllegalArgumentException notBase64) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The server's recording is not in Base64.",
          "Look for the video on the server.",
          notBase64);
    }
  }
}
