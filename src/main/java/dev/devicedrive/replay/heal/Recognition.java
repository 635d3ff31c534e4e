package dev.devicedrive.replay.heal;

import dev.devicedrive.replay.file.KnownControl;
import dev.devicedrive.replay.file.KnownScreen;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.signature.Anatomy;
import dev.devicedrive.screen.signature.Anatomy.Zone;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.Landmarks;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Knows a recorded screen again: by name, by structure on its own platform, or by its controls.
 *
 * @param known null where the test has only the name
 * @param redact masks secrets, as they were masked in the name
 */
public record Recognition(String name, @Nullable KnownScreen known, UnaryOperator<String> redact) {
  private static final int FEWEST_CONTROLS = 2;

  /**
   * Whether a step may be taken here. The title may differ, as a product's or a new build's does.
   */
  public boolean isLike(Screen screen) {
    return hasName(screen) || hasStructure(screen, false) || hasControls(screen);
  }

  /** Whether this proves an outcome. Success and failure often differ in little but their title. */
  public boolean isSurely(Screen screen) {
    return hasName(screen)
        || hasStructure(screen, true)
        || (!isOwnPlatform(screen) && hasControls(screen));
  }

  private boolean hasName(Screen screen) {
    String shown = redact.apply(Landmarks.name(screen));
    return Wording.between(withoutNumbers(name), withoutNumbers(shown)) == Wording.SAME;
  }

  private boolean hasStructure(Screen screen, boolean withTitle) {
    Signature recorded = known == null ? null : known.signature();
    if (recorded == null || !isOwnPlatform(screen)) {
      return false;
    }
    Signature shown = Signature.of(screen);
    return recorded.matches(shown) && !(withTitle && recorded.titledOtherwise(shown));
  }

  /** Bars are on many screens, and OK and Cancel in every dialog, so neither counts. */
  private boolean hasControls(Screen screen) {
    Anatomy anatomy = new Anatomy(screen);
    if (known == null || anatomy.hasDialog()) {
      return false;
    }
    Set<String> frame = labels(screen, anatomy, Set.of(Zone.FRAME));
    Set<String> body = labels(screen, anatomy, Set.of(Zone.BODY, Zone.ROW));
    List<String> own =
        known.controls().stream()
            .map(KnownControl::label)
            .map(label -> label.toLowerCase(Locale.ROOT))
            .filter(label -> !label.isEmpty() && !frame.contains(label))
            .distinct()
            .toList();
    long present = own.stream().filter(body::contains).count();
    return present >= FEWEST_CONTROLS && 2 * present > own.size();
  }

  private boolean isOwnPlatform(Screen screen) {
    return known != null && known.platform().equals(Landmarks.platform(screen));
  }

  private static Set<String> labels(Screen screen, Anatomy anatomy, Set<Zone> zones) {
    return screen.elements().stream()
        .filter(element -> element.role().isControl() && zones.contains(anatomy.zone(element)))
        .map(element -> Landmarks.name(element).toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  /** Leaves out counts and order numbers, and the size that tells a turned screen's name apart. */
  private static String withoutNumbers(String name) {
    return name.replaceAll(" \\(\\d+x\\d+\\)$|\\d+", "");
  }
}
