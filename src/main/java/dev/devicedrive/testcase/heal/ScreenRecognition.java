package dev.devicedrive.testcase.heal;

import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.testcase.file.RecordedScreen;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a recorded screen: by its name, by its structure on the same platform, or by its
 * controls.
 *
 * @param known null where the test has only the name
 * @param redact masks secrets, as they were masked in the name
 */
record ScreenRecognition(
    String name, @Nullable RecordedScreen known, UnaryOperator<String> redact) {
  private static final int FEWEST_CONTROLS = 2;

  /**
   * Whether a step may be taken here. The title may differ, as a product's or a new build's does.
   */
  boolean isLike(Screen screen) {
    return hasName(screen) || hasStructure(screen, false) || hasControls(screen);
  }

  /**
   * Whether this is certainly the recorded screen, as the check of an outcome needs. The screens
   * for success and failure often differ in little but their title.
   */
  boolean isSurely(Screen screen) {
    return hasName(screen)
        || hasStructure(screen, true)
        || (!isOwnPlatform(screen) && hasControls(screen));
  }

  /** Whether the screen has this very title, numbers included. */
  boolean hasTitle(Screen screen) {
    return Wording.same(title(), shown(screen));
  }

  /** Whether the two titles differ in nothing, or only in their numbers. */
  boolean sharesTitleWith(ScreenRecognition other) {
    return Wording.sameButForNumbers(title(), other.title());
  }

  /**
   * Numbers are ignored in a recorded title, which may hold a count or an order number. In a title
   * that a person wrote, they must match.
   */
  private boolean hasName(Screen screen) {
    return known == null ? hasTitle(screen) : Wording.sameButForNumbers(title(), shown(screen));
  }

  private String title() {
    return RecordedScreen.title(name);
  }

  private String shown(Screen screen) {
    return redact.apply(ScreenName.of(screen));
  }

  private boolean hasStructure(Screen screen, boolean withTitle) {
    Signature recorded = known == null ? null : known.signature();
    if (recorded == null || !isOwnPlatform(screen)) {
      return false;
    }
    Signature shown = Signature.of(screen);
    return recorded.matches(shown) && !(withTitle && recorded.titledOtherwise(shown));
  }

  /**
   * Whether most of the recorded controls are here. Controls in bars and dialogs do not count,
   * since many screens have the same ones.
   */
  private boolean hasControls(Screen screen) {
    ScreenZones screenZones = ScreenZones.of(screen);
    if (known == null || screenZones.hasDialog()) {
      return false;
    }
    Set<String> frame = labels(screen, screenZones, Set.of(Zone.FRAME));
    Set<String> body = labels(screen, screenZones, Set.of(Zone.BODY, Zone.ROW));
    List<String> own =
        known.controls().stream()
            .map(RecordedControl::label)
            .map(TextMatch::normalize)
            .filter(label -> !label.isEmpty() && !frame.contains(label))
            .distinct()
            .toList();
    long present = own.stream().filter(body::contains).count();
    return present >= FEWEST_CONTROLS && 2 * present > own.size();
  }

  private boolean isOwnPlatform(Screen screen) {
    return known != null && known.platform().equals(ScreenSummary.platform(screen));
  }

  private static Set<String> labels(Screen screen, ScreenZones screenZones, Set<Zone> zones) {
    return screen.elements().stream()
        .filter(element -> element.role().isControl() && zones.contains(screenZones.zone(element)))
        .map(element -> TextMatch.normalize(ScreenSummary.name(element)))
        .collect(Collectors.toSet());
  }
}
