package dev.devicedrive.device.provider;

import dev.devicedrive.core.Progress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One source of devices. A provider declares all that the rest of the program needs to know about
 * it, so a new one is one class and one line in {@code FleetWiring}.
 *
 * <p>Every provider is constructed, even one that is off. So its constructor must not fail, and
 * neither the constructor nor a method from {@link #name} to {@link #simulated} may start a process
 * or reach a server.
 */
public interface DeviceProvider extends AutoCloseable {
  /** Whether a provider has what it needs. This decides which ones are on by default. */
  enum Setup {
    /** It lacks something, so it is off. */
    MISSING,
    /** What it needs was found on this machine, so it is on. */
    DETECTED,
    /**
     * The user gave it an account or an address, even a broken one. It is on, and simulated
     * providers are off, so that a mistake in the settings never leads to a simulated device.
     */
    CONFIGURED
  }

  /** Which device ids may be a provider's, besides those that it {@link #owns}. */
  enum OtherIds {
    /** None, so it need not be asked about any other id. */
    NONE,
    /** Those in its list of devices. */
    LISTED,
    /**
     * Those in its list, though a provider of {@link #ANY} ids may reach the same running device or
     * have its own of that id, and is then preferred.
     */
    SHARED,
    /** Any: it also takes a start with no udid, or with one that no provider lists. */
    ANY
  }

  /** Kobiton's private devices, its public ones, or both. Other providers have no groups. */
  enum Group {
    PRIVATE,
    CLOUD,
    ALL
  }

  /** How a user's own Appium script asks for a device. */
  enum ScriptTarget {
    /** It cannot: the id is our own name. */
    NONE,
    UDID,
    /** By the name of the emulator that Appium is to boot. */
    AVD,
    /** By udid, with Kobiton's own capabilities and app references. */
    KOBITON
  }

  /** Its name in {@code DEVICE_DRIVE_PROVIDERS}. */
  String name();

  Setup setup();

  /** What a user does to set it up, as a sentence with no full stop; empty if it needs nothing. */
  Optional<String> setupHint();

  /**
   * Whether the form of this id, given in lower case, shows that the device is this provider's.
   * While the provider is off, such an id is refused with its set-up hint, so do not claim an id
   * that another provider could also have, such as {@code emulator-5554}.
   */
  default boolean owns(String udid) {
    return false;
  }

  default OtherIds otherIds() {
    return OtherIds.LISTED;
  }

  /** Whether all its devices are imitations that run no real app. An emulator is not simulated. */
  default boolean simulated() {
    return false;
  }

  /** Whether its devices run on this machine or are plugged into it. */
  default boolean onThisMachine() {
    return simulated();
  }

  default ScriptTarget scriptTarget(Device device) {
    return ScriptTarget.UDID;
  }

  /**
   * For {@code doctor}: checks what the provider needs, such as credentials. Also run when it is
   * off.
   */
  default List<CheckResult> checkSetup() {
    return List.of();
  }

  /** For {@code doctor}: checks each program that the provider runs. Only run while it is on. */
  default List<CheckResult> checkPrograms() {
    return List.of();
  }

  /**
   * For {@code doctor}: tries the provider while it is on, at no cost to the user.
   *
   * @return a sentence that says what works
   * @throws Failure whose next step is the fix
   */
  default String checkDevices() {
    List<Device> devices = devices(Group.ALL);
    long free = devices.stream().filter(Device::isFree).count();
    return "%s of %s devices are free.".formatted(free, devices.size());
  }

  /**
   * All its devices, free or not.
   *
   * @throws PartialInventory if it could list only some
   */
  List<Device> devices(Group group);

  /** The device for a start that names none, if just one is an obvious and harmless choice. */
  default Optional<Device> choose(Capabilities asked) {
    return Optional.empty();
  }

  /**
   * A way to the device that needs no session, if there is one.
   *
   * @throws Failure if there would be, but not in the device's present state
   */
  default Optional<DirectAccess> directAccess(Device device) {
    return Optional.empty();
  }

  /**
   * See {@link SessionStarter#start}.
   *
   * @param device the device that the request's udid names; null if this provider does not list it
   */
  Lease start(@Nullable Device device, StartRequest request, Progress progress);

  /** See {@link SessionStarter#resume}. */
  Lease resume(SessionHandle handle);

  /**
   * Ends sessions that were created although the reply to their start was lost, if provably ours.
   */
  default void endOrphanSessions() {}

  /**
   * Stops the processes that it started, except those of {@code keepAlive} sessions. The server is
   * stopping and may be killed at any moment, so this must not wait on the network. It is called
   * even if the provider was never used.
   */
  @Override
  default void close() {}
}
