package dev.devicedrive.device.provider;

import dev.devicedrive.core.Spelling;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Filters devices by what the caller wants, and sorts them best first. */
public final class DeviceRanking {
  private static final int ALTERNATIVES = 3;

  /** What the caller wants of a device. An empty field matches any device. */
  public record Criteria(String platform, String deviceName, String platformVersion) {
    public static final Criteria ANY = new Criteria("", "", "");

    /** Refuses a version that cannot be read, before any provider is asked. */
    public Criteria {
      OsVersions.matching(platformVersion);
    }
  }

  /** How well a name matches, best first. */
  private enum Match {
    WHOLE,
    WORDS,
    PART,
    NONE
  }

  private DeviceRanking() {}

  /**
   * The devices that match: free ones first, then by name and the version asked for; on each
   * platform real before simulated, running before stopped, and the newest first.
   */
  public static List<Device> rank(List<Device> devices, Criteria wish) {
    Predicate<String> version = OsVersions.matching(wish.platformVersion());
    return devices.stream()
        .filter(
            d -> wish.platform().isEmpty() || d.platformName().equalsIgnoreCase(wish.platform()))
        .filter(d -> version.test(d.platformVersion()))
        .filter(d -> match(wish.deviceName(), d.deviceName()) != Match.NONE)
        .sorted(
            Comparator.comparing((Device d) -> d.isFree() ? Device.State.AVAILABLE : d.state())
                .thenComparing(d -> match(wish.deviceName(), d.deviceName()))
                .thenComparing(d -> !isVersion(wish.platformVersion(), d))
                .thenComparing(Device::platformName, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Device::simulated)
                .thenComparing(Device::state)
                .thenComparing(Device::platformVersion, (a, b) -> OsVersions.compare(b, a))
                .thenComparing(Device::deviceName, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Device::udid))
        .toList();
  }

  /** Up to three free devices of the same platform, the most alike first. */
  public static List<Device> alternatives(Device like, List<Device> devices) {
    return rank(devices, new Criteria(like.platformName(), "", "")).stream()
        .filter(d -> d.isFree() && !d.udid().equals(like.udid()))
        .filter(d -> d.simulated() == like.simulated())
        .sorted(Comparator.comparingDouble(d -> -likeness(like, d)))
        .limit(ALTERNATIVES)
        .toList();
  }

  private static double likeness(Device first, Device second) {
    int releasesApart =
        Math.abs(
            OsVersions.major(first.platformVersion()) - OsVersions.major(second.platformVersion()));
    return Spelling.similarity(first.deviceName(), second.deviceName()) - 0.1 * releasesApart;
  }

  private static boolean isVersion(String wanted, Device device) {
    return wanted.matches("[\\d.]+") && OsVersions.compare(wanted, device.platformVersion()) == 0;
  }

  private static Match match(String wanted, String deviceName) {
    String name = withoutSeparators(deviceName);
    if (wanted.isEmpty() || name.equals(withoutSeparators(wanted))) {
      return Match.WHOLE;
    }
    if (wanted.contains("*")) {
      return wildcard(wanted, name);
    }
    if (words(deviceName).containsAll(words(wanted))) {
      return Match.WORDS;
    }
    return name.contains(withoutSeparators(wanted)) ? Match.PART : Match.NONE;
  }

  /**
   * The pieces between stars must appear in order. The name may have more around them, such as the
   * maker.
   */
  private static Match wildcard(String wanted, String name) {
    List<String> pieces =
        Arrays.stream(wanted.split("\\*", -1)).map(DeviceRanking::withoutSeparators).toList();
    int from = 0;
    for (String piece : pieces) {
      int at = name.indexOf(piece, from);
      if (at < 0) {
        return Match.NONE;
      }
      from = at + piece.length();
    }
    boolean whole = name.startsWith(pieces.get(0)) && name.endsWith(pieces.get(pieces.size() - 1));
    return whole ? Match.WHOLE : Match.PART;
  }

  private static List<String> words(String name) {
    return List.of(name.strip().toLowerCase(Locale.ROOT).split("[\\s_()-]+"));
  }

  private static String withoutSeparators(String name) {
    return String.join("", words(name));
  }
}
