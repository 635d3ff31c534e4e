package dev.devicedrive.session.execute;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.setup.DeviceSetup;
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
    FocusTracker focus,
    Time time,
    Redactor redactor,
    Map<String, String> secrets,
    ExternalHandlers handlers) {

  @Override
  public String toString() {
    return "StepContext[" + handle.sessionId() + "]";
  }
}
