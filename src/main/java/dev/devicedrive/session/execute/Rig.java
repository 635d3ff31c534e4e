package dev.devicedrive.session.execute;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.Ticket;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.read.Eyes;
import java.util.Map;

/**
 * What steps work with, for as long as their session lasts.
 *
 * @param secrets the values that steps may type, by name
 */
public record Rig(
    Ticket ticket,
    Driver driver,
    Eyes eyes,
    Focus focus,
    Unmasked unmasked,
    Time time,
    Redactor redactor,
    Map<String, String> secrets,
    Map<Action, Extension> extensions) {

  @Override
  public String toString() {
    return "Rig[" + ticket.sessionId() + "]";
  }
}
