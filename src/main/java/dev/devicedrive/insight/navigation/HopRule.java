package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.signature.ScreenName;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which edges {@code goTo} takes by itself. That a control once led to a screen does not show that
 * it did nothing else, so a tap needs evidence that holds in any language.
 */
final class HopRule {
  /** Sets a site's name apart from a page's in its title. */
  private static final Pattern TITLE_JOINT = Pattern.compile(" [|·–—-] ");

  private HopRule() {}

  /** Why the edge is left to the caller; empty if it is not. */
  static Optional<Caution> caution(Graph graph, Edge edge) {
    EdgeAction move = edge.move();
    EdgeControl control = move.control();
    boolean proven =
        control == null
            || onlyNavigates(control.role(), control.label(), move.back(), graph.name(edge.to()));
    return Optional.ofNullable(move.caution())
        .or(() -> proven ? Optional.empty() : Optional.of(Caution.UNPROVEN));
  }

  /**
   * The whole label must be the whole name: "Order" does not name "Order confirmed" or "Order 7".
   */
  static boolean onlyNavigates(Role role, String label, boolean back, String screen) {
    if (back || role == Role.TAB) {
      return true;
    }
    String name = ScreenName.tidy(label);
    return Labels.hasLetters(name)
        && !name.contains(Redactor.MASK)
        && (TextMatch.same(name, screen)
            || (role == Role.LINK
                && TITLE_JOINT.splitAsStream(screen).anyMatch(part -> TextMatch.same(name, part))));
  }
}
