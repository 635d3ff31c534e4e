package dev.devicedrive.session.step;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.fleet.Ticket;
import dev.devicedrive.session.sight.Eyes;
import dev.devicedrive.webdriver.dialect.Driver;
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
