package dev.devicedrive.device.provider;

import dev.devicedrive.core.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source of devices. Making one starts nothing and reaches no server. */
public interface DeviceProvider extends AutoCloseable {
  /** Its name in {@code DEVICE_DRIVE_PROVIDERS}. */
  String name();

  /** Kobiton's own devices, its public ones, or both. Other providers have no groups. */
  enum Group {
    PRIVATE,
    CLOUD,
    ALL
  }

  /** All its devices, free or not. */
  List<Device> devices(Group group);

  /**
   * As {@link SessionStarter#start}.
   *
   * @param device the one that the request's udid names, where this provider lists it
   */
  Lease start(@Nullable Device device, StartRequest request, Progress progress);

  Lease resume(SessionHandle handle);

  /** Ends the sessions that starts with a lost reply have left, where they are provably ours. */
  default void endStrays() {}

  /**
   * The server is stopping, and may be killed at any moment. Stops any process that it started, but
   * for those of {@code keepAlive} sessions, and waits on no network.
   */
  @Override
  default void close() {}
}
