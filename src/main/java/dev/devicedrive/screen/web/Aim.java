package dev.devicedrive.screen.web;

import dev.devicedrive.screen.Point;
import java.util.List;
import java.util.Optional;

/**
 * What the page script found out about touching one element. An index is one of the screen's
 * elements, or -1.
 *
 * @param coverKind a few words for what lies over it; empty if nothing does
 * @param cover the index of an element that is the cover or is on it
 * @param rival the index of the control that the browser would give its touch to
 * @param unsure whether its touch lies near something that may have a listener that cannot be seen
 * @param parts the texts of its label, where it has several
 * @param isOption whether the page marks it as one of the options of a chooser
 */
public record Aim(
    String coverKind,
    int cover,
    int rival,
    boolean unsure,
    List<Part> parts,
    Optional<Chooser> chooser,
    boolean isOption) {
  static final Aim UNKNOWN = new Aim("", -1, -1, false, List.of(), Optional.empty(), false);

  /** One text of a label. It has no {@code touch} where no point of it can be reached. */
  public record Part(String text, Optional<Point> touch) {}
}
