package dev.devicedrive.testcase.heal;

import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestCase;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Recognises a test's screens, and tells apart those that share a title: the steps of a wizard by
 * their numbers, and the screens of an app with one title by the controls that only one has.
 *
 * @param redact masks secrets, as they were masked in the names
 */
public record ScreenMatcher(TestCase test, UnaryOperator<String> redact) {

  /** Whether a step that was recorded on the named screen may run on this one. */
  public boolean isLike(String name, Screen screen) {
    ScreenRecognition own = recognition(name);
    return own.isLike(screen)
        && othersWithSameTitle(own).stream()
            .noneMatch(
                other ->
                    fitsAtLeastAsWell(other, own, screen)
                        && !fitsAtLeastAsWell(own, other, screen));
  }

  /** Whether this is certainly the named screen, so that a step is proved to have led there. */
  public boolean isSurely(String name, Screen screen) {
    ScreenRecognition own = recognition(name);
    return own.isSurely(screen)
        && othersWithSameTitle(own).stream()
            .allMatch(other -> fitsAtLeastAsWell(own, other, screen));
  }

  private ScreenRecognition recognition(String name) {
    return new ScreenRecognition(name, test.screens().get(name), redact);
  }

  private List<ScreenRecognition> othersWithSameTitle(ScreenRecognition own) {
    return test.screenNames().stream()
        .filter(name -> !name.equals(own.name()))
        .map(this::recognition)
        .filter(own::sharesTitleWith)
        .toList();
  }

  /**
   * Whether the title, or else the controls that only one of the two recorded screens has, allow
   * the screen to be the first.
   */
  private static boolean fitsAtLeastAsWell(
      ScreenRecognition one, ScreenRecognition other, Screen screen) {
    if (one.hasTitle(screen) != other.hasTitle(screen)) {
      return one.hasTitle(screen);
    }
    RecordedScreen ours = one.known();
    RecordedScreen theirs = other.known();
    if (ours == null || theirs == null || !ours.size().equals(theirs.size())) {
      return true;
    }
    List<RecordedControl> wanted = onlyOn(ours, theirs);
    List<RecordedControl> unwanted = onlyOn(theirs, ours);
    return (wanted.isEmpty() || areMostlyOn(screen, wanted))
        && (unwanted.isEmpty() || !areMostlyOn(screen, unwanted));
  }

  private static List<RecordedControl> onlyOn(RecordedScreen one, RecordedScreen other) {
    return one.controls().stream()
        .filter(control -> control.role().isControl())
        .filter(
            control ->
                other.controls().stream()
                    .noneMatch(candidate -> is(control, candidate.label(), candidate.id())))
        .toList();
  }

  private static boolean areMostlyOn(Screen screen, List<RecordedControl> controls) {
    ScreenZones screenZones = ScreenZones.of(screen);
    long present =
        controls.stream()
            .filter(
                control ->
                    screen.elements().stream()
                        .filter(e -> e.role().isControl() && screenZones.zone(e) != Zone.APART)
                        .anyMatch(e -> is(control, ScreenSummary.name(e), e.id())))
            .count();
    return 2 * present >= controls.size();
  }

  private static boolean is(RecordedControl control, String label, String id) {
    return control.label().isEmpty()
        ? control.id().equals(id)
        : Wording.sameButForNumbers(control.label(), label);
  }
}
