package dev.devicedrive.screen;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Caches values computed from one screen, one of each type, so that several parts of a step can
 * share them.
 */
public final class ScreenCache {
  private final Map<Class<?>, Object> values = new HashMap<>();

  /** The supplier runs once, and may ask for another type. */
  public synchronized <T> T get(Class<T> type, Supplier<T> supplier) {
    Object value = values.get(type);
    if (value == null) {
      value = supplier.get();
      values.put(type, value);
    }
    return type.cast(value);
  }
}
