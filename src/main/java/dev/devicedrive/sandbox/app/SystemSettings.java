package dev.devicedrive.sandbox.app;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a phone keeps from one session to the next, besides the shop's data. */
public final class SystemSettings {
  public static final String LOCATION = "android.permission.ACCESS_FINE_LOCATION";

  /** The Android permissions that the shop has been granted. */
  public final Set<String> granted = ConcurrentHashMap.newKeySet();

  /** Android's switches for its network, by the names that its driver gives them. */
  public final Map<String, Boolean> connectivity =
      new ConcurrentHashMap<>(Map.of("wifi", true, "data", true, "airplaneMode", false));

  /** The files that were put on the phone, in Base64, by their paths. */
  public final Map<String, String> files = new ConcurrentHashMap<>();

  public volatile boolean dark;

  /** In Base64. */
  public volatile String clipboard = "";
}
