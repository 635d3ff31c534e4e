package dev.devicedrive.testcase.save;

import dev.devicedrive.screen.Target;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.heal.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what the steps of a recording saw into one entry for each screen. */
final class RecordedScreens {
  private final Map<String, RecordedScreen> screens = new LinkedHashMap<>();

  /** Takes in one reading of a screen, and returns the name by which steps refer to it. */
  String add(ScreenSummary seen, Optional<Target.Query> target) {
    RecordedScreen fresh =
        new RecordedScreen(
            seen.platform(), seen.size(), new ArrayList<>(), seen.signature().orElse(null));
    String name = name(seen.name(), fresh);
    RecordedScreen known = screens.computeIfAbsent(name, key -> fresh);
    for (ScreenSummary.Entry entry : seen.controls()) {
      RecordedControl control = entry.control();
      // Other rows are the user's data, and belong in a committed file only where they could be
      // mistaken for the target.
      boolean wanted =
          !entry.inRow() || target.filter(query -> couldPassFor(control, query)).isPresent();
      if (wanted && (!control.label().isEmpty() || !control.id().isEmpty())) {
        merge(known.controls(), control);
      }
    }
    return name;
  }

  Map<String, RecordedScreen> screens() {
    return screens;
  }

  /** The title, with a size for a rotated screen, or a number for another screen of that title. */
  private String name(String title, RecordedScreen seenScreen) {
    RecordedScreen sameTitle = screens.get(title);
    if (sameTitle != null && !sameTitle.size().equals(seenScreen.size())) {
      return title + " (" + seenScreen.size() + ")";
    }
    String name = title;
    for (int number = 2; isAnother(screens.get(name), seenScreen); number++) {
      name = title + " (" + number + ")";
    }
    return name;
  }

  private static boolean isAnother(@Nullable RecordedScreen known, RecordedScreen seenScreen) {
    return known != null
        && known.signature() != null
        && seenScreen.signature() != null
        && known.signature().standsApartFrom(seenScreen.signature());
  }

  private static boolean couldPassFor(RecordedControl control, Target.Query query) {
    String words = query.text();
    return control.isNamedBy(query)
        || (words != null
            && (Wording.same(words, control.label()) || Wording.overlap(words, control.label())));
  }

  /** Adds a control unless it is known. One seen at two positions is kept without a position. */
  private static void merge(List<RecordedControl> controls, RecordedControl seen) {
    RecordedControl withoutPosition =
        new RecordedControl(seen.role(), seen.label(), seen.id(), Optional.empty());
    for (int i = 0; i < controls.size(); i++) {
      RecordedControl known = controls.get(i);
      if (known.role() == seen.role()
          && known.label().equals(seen.label())
          && known.id().equals(seen.id())) {
        controls.set(i, known.equals(seen) ? known : withoutPosition);
        return;
      }
    }
    controls.add(seen);
  }
}
