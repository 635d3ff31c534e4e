package dev.devicedrive.screen.signature;

import dev.devicedrive.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A screen's title in words. This is the app's text as it shows: redact it before it is stored. */
public final class ScreenName {
  private static final String DIALOG = "Dialog";
  private static final String SCREEN = "Screen";
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cntrl}]+");
  private static final Pattern COUNT = Pattern.compile("^\\(\\d+\\+?\\) | ?\\(\\d+\\+?\\)$");

  private record Choices(List<String> names) {}

  private ScreenName() {}

  /** Whether the name is the placeholder given to a screen that has no text to name it by. */
  public static boolean isStandIn(String name) {
    return name.equals(DIALOG) || name.equals(SCREEN);
  }

  /** The title, or what stands in for one; never empty. */
  public static String of(Screen screen) {
    return choices(screen).get(0);
  }

  /** The name, followed by others that could tell the screen from one with the same title. */
  public static List<String> choices(Screen screen) {
    return screen.derived().get(Choices.class, () -> new Choices(find(screen))).names();
  }

  private static List<String> find(Screen screen) {
    ScreenZones zones = ScreenZones.of(screen);
    String title = zones.title();
    String heading = zones.heading();
    // A page's title often adds the site's name to its heading.
    boolean longer = !zones.hasDialog() && !heading.isEmpty() && title.startsWith(heading);
    List<String> names =
        Stream.of(longer ? heading : title, title, heading, zones.tab())
            .map(ScreenName::tidy)
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    if (!names.isEmpty()) {
      return names;
    }
    return List.of(
        Optional.of(zones.lead())
            .filter(lead -> !lead.isEmpty())
            .or(() -> zones.firstLabel(e -> zones.zone(e) != ScreenZones.Zone.ROW))
            .map(ScreenName::tidy)
            .filter(name -> !name.isEmpty())
            .orElse(zones.hasDialog() ? DIALOG : SCREEN));
  }

  /** One line, without a count such as that of "Inbox (3)". */
  public static String tidy(String text) {
    return COUNT.matcher(SPACE.matcher(text).replaceAll(" ").strip()).replaceAll("");
  }
}
