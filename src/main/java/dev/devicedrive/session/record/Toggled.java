package dev.devicedrive.session.record;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.execute.Toggle;
import dev.devicedrive.step.CheckState;
import dev.devicedrive.step.TapStep;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a plain tap did to a switch, a checkbox or a radio button, so that a saved test can ask for
 * that state again.
 *
 * @param state the state that it reached; empty where the screen did not show a new one
 * @param box words for the box, where the tap's own target does not lead to it
 */
public record Toggled(Optional<CheckState> state, Optional<Target.Query> box) {
  private static final Toggled UNSEEN = new Toggled(Optional.empty(), Optional.empty());

  /** Empty unless the step was a plain tap on a box, on its row or on its label. */
  static Optional<Toggled> by(StepResult result) {
    if (!(result.step() instanceof TapStep tap)
        || tap.state().isPresent()
        || result.after().isEmpty()) {
      return Optional.empty();
    }
    View before = result.before();
    View after = result.after().get();
    boolean byPoint = tap.target() instanceof Target.At;
    Optional<Element> touched =
        result
            .element()
            .or(
                () ->
                    result
                        .point()
                        .flatMap(
                            point ->
                                Finder.at(before, result.space().toDriver(point.x(), point.y()))));
    if (touched.isEmpty()) {
      return Optional.empty();
    }
    Element tapped = touched.get();
    Optional<Element> own = Toggle.in(before.screen(), tapped).filter(box -> isToggle(before, box));
    List<Element> flipped =
        own.map(Stream::of)
            .orElseGet(
                () -> before.screen().elements().stream().filter(box -> isToggle(before, box)))
            .filter(box -> own.isPresent() || isRowOrLabelOf(box, tapped, before.screen()))
            .filter(
                box ->
                    Toggle.later(box, before, after)
                        .filter(now -> Toggle.isOn(now) != Toggle.isOn(box))
                        .isPresent())
            .toList();
    if (flipped.size() != 1) {
      // A row may open a page of its own, and a second tap does not undo a radio button.
      return own.filter(box -> box.equals(tapped) && box.role() != Role.RADIO).map(box -> UNSEEN);
    }
    Element box = flipped.get(0);
    Optional<CheckState> state =
        Optional.of(Toggle.isOn(box) ? CheckState.UNCHECKED : CheckState.CHECKED);
    if (own.isPresent()
        && !byPoint
        && (tap.query().isPresent() || Finder.describe(before, tapped).isPresent())) {
      return Optional.of(new Toggled(state, Optional.empty()));
    }
    return Finder.describe(before, box)
        .map(words -> new Toggled(state, Optional.of(words)))
        .or(() -> Optional.of(UNSEEN));
  }

  private static boolean isToggle(View view, Element element) {
    return Toggle.isBox(element)
        || (element.role() != Role.TAB && view.screen().source().isCheckable(element));
  }

  /** A button such as "Reset" also turns a switch, but does more, so its tap must stay. */
  private static boolean isRowOrLabelOf(Element box, Element tapped, Screen screen) {
    if (screen.outward(box).anyMatch(tapped::equals)
        || (!box.bounds().isEmpty() && tapped.bounds().contains(box.bounds()))
        || (!box.label().isEmpty() && TextMatch.same(box.label(), tapped.label()))) {
      return true;
    }
    return sharesLine(box, tapped)
        && (!tapped.role().isControl()
            || screen.elements().stream()
                .filter(e -> !e.label().isEmpty() && sharesLine(box, e))
                .allMatch(tapped::equals));
  }

  private static boolean sharesLine(Element one, Element other) {
    return one.bounds().y() < other.bounds().bottom() && other.bounds().y() < one.bounds().bottom();
  }
}
