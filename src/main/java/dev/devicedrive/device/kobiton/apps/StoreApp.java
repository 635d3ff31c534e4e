package dev.devicedrive.device.kobiton.apps;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An app in the store, with its newest version first. What Kobiton does not say is null. */
public record StoreApp(
    long appId,
    String name,
    String platformName,
    @Nullable String state,
    List<Version> versions,
    boolean simulated) {

  /** One uploaded build. {@code version} is the app's own, such as {@code 1.2.0}. */
  public record Version(
      long versionId,
      @Nullable String version,
      @Nullable String state,
      @Nullable Instant createdAt) {}

  public Optional<Version> newest() {
    return versions.stream().findFirst();
  }

  /** What {@code startSession} takes as {@code app} for the newest version. */
  public String reference() {
    return newest()
        .map(version -> "kobiton-store:v" + version.versionId())
        .orElse("kobiton-store:" + appId);
  }
}
