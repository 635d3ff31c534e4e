package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.webdriver.Wire;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * A lease whose release has nothing to tell the caller.
 *
 * @param requireReadable throws for a file on this computer that the server cannot read
 */
public record PlainLease(
    SessionHandle handle,
    Wire wire,
    Set<Trait> traits,
    Runnable onRelease,
    Consumer<Path> requireReadable)
    implements Lease {

  /** For a server on this computer. */
  public PlainLease(SessionHandle handle, Wire wire, Set<Trait> traits, Runnable onRelease) {
    this(handle, wire, traits, onRelease, file -> {});
  }

  @Override
  public String referenceTo(Path build, Progress progress) {
    requireReadable.accept(build);
    return build.toString();
  }

  @Override
  public ObjectNode release(boolean deleted, boolean keepReservation) {
    onRelease.run();
    return Json.object();
  }
}
