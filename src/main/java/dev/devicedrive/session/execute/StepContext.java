package dev.devicedrive.session.execute;

import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.KeepAlive;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.session.log.SessionLogs;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.setup.DeviceSetup;
import java.time.Duration;
import java.util.Map;

/**
 * What steps work with, for as long as their session lasts.
 *
 * @param secrets the values that steps may type, by name
 */
public record StepContext(
    SessionHandle handle,
    Driver driver,
    ScreenReader reader,
    AppWatch watch,
    DeviceSetup setup,
    SessionLogs logs,
    FocusTracker focus,
    Time time,
    Redactor redactor,
    Map<String, String> secrets,
    ExternalHandlers handlers) {

  /**
   * Waits for as long as a step asks, which may be longer than a cloud lets a session be silent.
   */
  void pause(Duration duration) {
    keepAlive().pause(time, duration, setup::keepRecording);
  }

  /**
   * For long work away from the device, such as an upload: each report also keeps the session
   * alive.
   */
  Progress keepingAlive(Progress progress) {
    KeepAlive keepAlive = keepAlive();
    return message -> {
      progress.report(message);
      keepAlive.sendIfDue();
    };
  }

  private KeepAlive keepAlive() {
    return new KeepAlive(driver.wire(), driver.kind().recorded(), handle.requested());
  }

  @Override
  public String toString() {
    return "StepContext[" + handle.sessionId() + "]";
  }
}
