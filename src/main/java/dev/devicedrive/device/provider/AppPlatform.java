package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import java.util.Optional;

/** Tells from a build's name which platform it is for. */
public final class AppPlatform {
  private AppPlatform() {}

  /** The platform of a phone with this {@code platformName}; empty for anything else. */
  public static Optional<Platform> named(String platformName) {
    if (platformName.matches("(?i)ios|ipados|tvos")) {
      return Optional.of(Platform.IOS);
    }
    return platformName.equalsIgnoreCase("android")
        ? Optional.of(Platform.ANDROID)
        : Optional.empty();
  }

  /** Refuses a build that cannot run on the platform. {@code device} names the device. */
  public static void requireFit(String app, Platform platform, String device) {
    String name =
        app.replaceFirst("(?is)^(https?://[^?#]*).*", "$1").replaceFirst("(?s).*[/\\\\](?=.)", "");
    Platform builtFor = platform;
    if (name.matches("(?is).*\\.(apks?|aab)")) {
      builtFor = Platform.ANDROID;
    } else if (name.matches("(?is).*\\.(ipa|app\\.zip)|[^.]+\\.app/?")) {
      builtFor = Platform.IOS;
    }
    if (builtFor != platform) {
      throw Failure.badInput(
          "%s is a build for %s, and cannot run on %s. No session was started."
              .formatted(Json.quote(name), builtFor == Platform.IOS ? "iOS" : "Android", device),
          "Choose a device of that platform, or this device's build. A test or a run takes one for each, as {\"android\":…,\"ios\":…}.");
    }
  }
}
