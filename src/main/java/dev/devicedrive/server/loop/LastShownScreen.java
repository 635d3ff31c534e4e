package dev.devicedrive.server.loop;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ElementList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the agent has been shown of a session, which decides what it needs to be told next. */
final class LastShownScreen {
  private static final int SCREENS_KEPT = 8;

  private final Redactor redactor;
  private final RepetitionDetector repetition = new RepetitionDetector();
  private final Map<String, JsonNode> told = new HashMap<>();
  private final Deque<View> delivered = new ArrayDeque<>();
  private @Nullable View shown;
  private boolean sawOnlyImage;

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

  /** Takes note of the screen of a reply that reaches the agent; empty if it could not be read. */
  void deliver(Optional<View> view) {
    sawOnlyImage = view.isEmpty();
    view.ifPresent(
        latest -> {
          delivered.removeIf(latest::isSameScreenAs);
          delivered.addFirst(latest);
          if (delivered.size() > SCREENS_KEPT) {
            delivered.removeLast();
          }
        });
  }

  /** The last few screens as the agent last saw each, the latest first. */
  List<View> delivered() {
    return List.copyOf(delivered);
  }

  /** Whether the last reply had no list, so that what the agent chose a point on is not known. */
  boolean sawOnlyImage() {
    return sawOnlyImage;
  }

  RedactedText redact(String text) {
    return redactor.text(text);
  }

  RepetitionDetector repetition() {
    return repetition;
  }
}
