package dev.devicedrive.kobiton;

import dev.devicedrive.core.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Which of the Kobiton installations answers a tool. */
public final class Clouds {
  private final Supplier<List<KobitonProvider>> byPreference;
  private final Supplier<Set<String>> enabled;

  /** {@code enabled} gives the names of the providers that are on. */
  public Clouds(Supplier<List<KobitonProvider>> byPreference, Supplier<Set<String>> enabled) {
    this.byPreference = byPreference;
    this.enabled = enabled;
  }

  /** Those that are on, the real one first. */
  public List<KobitonProvider> all() {
    Set<String> names = enabled.get();
    return byPreference.get().stream().filter(provider -> names.contains(provider.name())).toList();
  }

  public Optional<KobitonProvider> named(String provider) {
    return all().stream().filter(cloud -> cloud.name().equals(provider)).findFirst();
  }

  /** The first that is on; else {@code UNSUPPORTED}, with what to do {@code instead}. */
  public KobitonProvider first(String instead) {
    return all().stream()
        .findFirst()
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "This needs Kobiton or the sandbox, and neither provider is on.",
                    instead
                        + " For Kobiton, the user runs `device-drive setup`; DEVICE_DRIVE_PROVIDERS turns providers on."));
  }
}
