package dev.devicedrive.device.kobiton;

import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.api.CloudDelays;

/** Where a provider's cloud is. Each method is asked anew for every call, and may throw. */
public interface CloudLocation {
  /** The provider's name. */
  String name();

  Account account();

  CloudDelays estimates();

  /** Whether it is a simulation that lives and dies with this process. */
  default boolean embedded() {
    return false;
  }
}
