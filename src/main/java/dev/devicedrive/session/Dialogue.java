package dev.devicedrive.session;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Listing;
import dev.devicedrive.screen.Space;
import dev.devicedrive.screen.View;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the agent has been shown of a session, which decides what it needs to be told next. */
final class Dialogue {
  private final Redactor redactor;
  private final Repetition repetition = new Repetition();
  private final Map<String, JsonNode> told = new HashMap<>();
  private @Nullable View shown;

  Dialogue(Redactor redactor) {
    this.redactor = redactor;
  }

  Listing.Page full(View view, @Nullable String find, int offset, @Nullable Space bounds) {
    if (find == null && offset == 0) {
      shown = view;
    }
    return Listing.full(view, new Listing.Options(find, offset, bounds, redactor::apply));
  }

  /** Empty where the agent needs the whole list. */
  Optional<Listing.Page> changes(View view) {
    Optional<Listing.Page> changes =
        Optional.ofNullable(shown)
            .flatMap(
                before ->
                    Listing.changes(
                        before, view, new Listing.Options(null, 0, null, redactor::apply)));
    changes.ifPresent(page -> shown = view);
    return changes;
  }

  /**
   * Whether the agent has yet to be told this value of a field that replies give only on change.
   */
  boolean isNews(String field, JsonNode value) {
    return !value.equals(told.put(field, value));
  }

  /** The agent may have missed a reply. */
  void forget() {
    shown = null;
    told.clear();
  }

  String redact(String text) {
    return redactor.apply(text);
  }

  Repetition repetition() {
    return repetition;
  }
}
