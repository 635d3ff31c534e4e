package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.app.Widget.Trait;

/**
 * Which of two overlapping layers is on top. Order in the source is weak evidence: Android sorts
 * views by position, and Compose and React Native may put the top page first.
 */
enum Stacking {
  ABOVE,
  /** It comes later in the source, and nothing speaks against that. */
  LIKELY_ABOVE,
  UNKNOWN,
  LIKELY_BELOW,
  BELOW;

  /** Where {@code one} lies in relation to {@code other}. Both are children of {@code parent}. */
  static Stacking of(Layer one, Layer other, Layer parent) {
    return one.widget.node.order > other.widget.node.order
        ? ofLater(one, other, parent)
        : ofLater(other, one, parent).reversed();
  }

  private Stacking reversed() {
    return switch (this) {
      case ABOVE -> BELOW;
      case LIKELY_ABOVE -> LIKELY_BELOW;
      case UNKNOWN -> UNKNOWN;
      case LIKELY_BELOW -> LIKELY_ABOVE;
      case BELOW -> ABOVE;
    };
  }

  private static Stacking ofLater(Layer later, Layer earlier, Layer parent) {
    boolean popUp = later.body.role == Role.DIALOG;
    if (popUp != (earlier.body.role == Role.DIALOG)) {
      return popUp ? ABOVE : BELOW;
    }
    XmlNode first = earlier.widget.node;
    XmlNode second = later.widget.node;
    if (first.has("drawing-order") && second.has("drawing-order")) {
      int difference =
          NodeBounds.number(second.get("drawing-order"))
              - NodeBounds.number(first.get("drawing-order"));
      if (difference != 0) {
        return difference > 0 ? ABOVE : BELOW;
      }
    }
    boolean scrimBetween =
        parent.largeChildren.stream()
            .anyMatch(
                third ->
                    third.hasBackdrop
                        && !third.isPage()
                        && third.widget.node.order > first.order
                        && third.widget.node.order < second.order);
    if (scrimBetween || later.isLoadingOverlay() || (later.hasBackdrop && !later.scrolls)) {
      return ABOVE;
    }
    // Sorted by position, a page's bottom bar comes after the sheet that lies over it.
    boolean onScrim =
        parent.largeChildren.stream()
            .anyMatch(third -> third.isBackdrop() && third.widget.node.order < first.order);
    if (onScrim
        && earlier.isSheet()
        && !earlier.scrolls
        && later.isPanel()
        && !later.isSheet()
        && !later.isLarge()) {
      return UNKNOWN;
    }
    if (isBarOver(earlier, later) && !overlapsAnotherPage(later, earlier, parent)) {
      return BELOW;
    }
    if (later.isMuchSmallerThan(earlier)) {
      return ABOVE;
    }
    if (earlier.hasBackdrop && !earlier.hasPanel && !earlier.scrolls) {
      return ABOVE;
    }
    if (later.isPage()) {
      // A clickable wrapper around a dialog or a page is there to keep taps from what is behind.
      return later.hasBackdrop || (later.body.isControl() && !earlier.body.isControl())
          ? ABOVE
          : UNKNOWN;
    }
    if (later.isLarge()) {
      return ABOVE;
    }
    // Only iOS lists views in the order in which it draws them.
    boolean inOnePlace =
        later.extent().equals(earlier.extent()) && later.controls > 0 && earlier.controls > 0;
    return inOnePlace && !second.tag.startsWith(IosMapping.PREFIX) ? UNKNOWN : LIKELY_ABOVE;
  }

  /**
   * Whether {@code top} also overlaps a page besides {@code under}, as a page opened over a screen
   * does.
   */
  static boolean overlapsAnotherPage(Layer top, Layer under, Layer parent) {
    return parent.largeChildren.stream()
        .anyMatch(
            third ->
                !third.equals(top)
                    && !third.equals(under)
                    && third.isPage()
                    && third.extent().intersection(top.extent()).area() * 2
                        > third.extent().area());
  }

  /**
   * Content scrolls under a wide, flat strip at its top or bottom, whichever of the two comes
   * first.
   */
  private static boolean isBarOver(Layer bar, Layer content) {
    Rect strip = bar.extent();
    Rect area = content.extent();
    int edge = area.height() / 4;
    boolean atAnEdge = strip.bottom() <= area.y() + edge || strip.y() >= area.bottom() - edge;
    return content.scrolls
        && !content.hasBackdrop
        && (bar.body.is(Trait.BAR) || (atAnEdge && strip.width() >= area.width() * 0.8));
  }
}
