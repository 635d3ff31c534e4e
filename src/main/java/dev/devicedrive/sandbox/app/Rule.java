package dev.devicedrive.sandbox.app;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the app can react. Of a list of rules, the first whose condition holds is run.
 *
 * @param when a regular expression for each variable that must match it
 * @param set new values of variables
 * @param go the screen to open
 * @param dialog the dialog to raise
 * @param toast the text of a toast, which only Android shows
 * @param crash whether the app dies
 */
public record Rule(
    Map<String, String> when,
    Map<String, String> set,
    @Nullable CartChange cart,
    @Nullable String go,
    @Nullable String dialog,
    @Nullable String toast,
    boolean crash) {
  /** What happens to the cart, for the selected product. */
  public enum CartChange {
    ADD,
    REMOVE,
    EMPTY
  }

  public Rule {
    when = requireNonNullElse(when, Map.of());
    set = requireNonNullElse(set, Map.of());
  }
}
