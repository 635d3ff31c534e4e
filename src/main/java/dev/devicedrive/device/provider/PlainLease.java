package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** A lease whose release has nothing to tell the caller. */
public record PlainLease(SessionHandle handle, Wire wire, Set<Trait> traits, Runnable onRelease)
    implements Lease {
  @Override
  public ObjectNode release(boolean deleted, boolean keepReservation) {
    onRelease.run();
    return Json.object();
  }
}
