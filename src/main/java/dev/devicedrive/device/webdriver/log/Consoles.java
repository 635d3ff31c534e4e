package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.store.AppProblem.Kind;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What React Native, Flutter and a web view write from their consoles to a phone's log. */
final class Consoles {
  private static final Set<String> ANDROID_TAGS = Set.of("ReactNativeJS", "flutter", "chromium");
  private static final Pattern UNCAUGHT =
      Pattern.compile(
          "(?:\\[ERROR:flutter[^\\]]*\\] |flutter: )?(?:Unhandled (?:JS )?Exception|.{0,9}EXCEPTION CAUGHT BY)|\\[[^\\]]*CONSOLE[^\\]]*\\] \"Uncaught |Uncaught ");
  private static final Pattern ENGINE_PREFIX = Pattern.compile("^\\[[A-Z]+:[^\\]]*\\] ");

  private Consoles() {}

  static boolean isConsole(String androidTag) {
    return ANDROID_TAGS.contains(androidTag);
  }

  /** {@code error} is whether the line has that level, which an uncaught exception often lacks. */
  static Optional<Fault> fault(String text, boolean error) {
    boolean uncaught = UNCAUGHT.matcher(text).lookingAt();
    return uncaught || error
        ? Optional.of(
            Fault.of(
                uncaught ? Kind.EXCEPTION : Kind.CONSOLE,
                ENGINE_PREFIX.matcher(text).replaceFirst("")))
        : Optional.empty();
  }
}
