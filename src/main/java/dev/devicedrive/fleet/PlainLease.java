package dev.devicedrive.fleet;

import dev.devicedrive.core.Json;
import dev.devicedrive.webdriver.Wire;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** A lease whose release has nothing to tell the caller. */
public record PlainLease(Ticket ticket, Wire wire, Set<Trait> traits, Runnable onRelease)
    implements Lease {
  @Override
  public Optional<String> force() {
    return traits.contains(Trait.LOCAL_BROWSER)
        ? Optional.of("The browser was killed.")
        : Optional.empty();
  }

  @Override
  public ObjectNode release(boolean deleted, boolean keepReservation) {
    onRelease.run();
    return Json.object();
  }
}
