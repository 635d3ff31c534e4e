package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Platform;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A simulated phone as the cloud lists it. */
public record SimulatedDevice(
    long id, String udid, String name, Platform platform, String version, boolean online) {
  public String platformName() {
    return platform == Platform.IOS ? "iOS" : "Android";
  }

  /** Whether the name fits a pattern in which {@code *} stands for anything. */
  public boolean hasName(String pattern) {
    return fits(name, pattern);
  }

  /** Whether the version fits; {@code 14}, {@code 14.0} and {@code 14.*} all fit Android 14. */
  public boolean hasVersion(String pattern) {
    return fits(version, pattern) || fits(version + ".0", pattern) || fits(version, pattern + ".*");
  }

  private static boolean fits(String text, String pattern) {
    String regex =
        Arrays.stream(pattern.split("\\*+", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining(".*"));
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text).matches();
  }
}
