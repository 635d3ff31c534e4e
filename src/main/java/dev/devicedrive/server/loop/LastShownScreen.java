package dev.devicedrive.server.loop;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the agent has been shown of a session, which decides what it needs to be told next. */
final class LastShownScreen {
  private final Redactor redactor;
  private final RepetitionDetector repetition = new RepetitionDetector();
  private final Map<String, JsonNode> told = new HashMap<>();
  private @Nullable View shown;

  LastShownScreen(Redactor redactor) {
    this.redactor = redactor;
  }

  ElementList.Page full(
      View view, @Nullable String find, int offset, @Nullable CoordinateSpace bounds) {
    if (find == null && offset == 0) {
      shown = view;
    }
    return ElementList.full(view, new ElementList.Options(find, offset, bounds, redactor));
  }

  /** Empty where the agent needs the whole list. */
  Optional<ElementList.Page> changes(View view) {
    Optional<ElementList.Page> changes =
        Optional.ofNullable(shown)
            .flatMap(
                before ->
                    ElementList.changes(
                        before, view, new ElementList.Options(null, 0, null, redactor)));
    changes.ifPresent(page -> shown = view);
    return changes;
  }

  /**
   * Whether the agent has yet to be told this value of a field that replies give only on change.
   */
  boolean recordIfChanged(String field, JsonNode value) {
    return !value.equals(told.put(field, value));
  }

  /** Forgets what was shown, because the agent may have missed a reply. */
  void forget() {
    shown = null;
    told.clear();
  }

  RedactedText redact(String text) {
    return redactor.text(text);
  }

  RepetitionDetector repetition() {
    return repetition;
  }
}
