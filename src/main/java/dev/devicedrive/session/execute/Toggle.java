package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.read.SettleWait;
import java.util.List;
import java.util.Optional;

/** Leaves a switch, a box or a radio button in a given state, tapping it only if it is not. */
public final class Toggle {
  private final StepExecution execution;

  Toggle(StepExecution execution) {
    this.execution = execution;
  }

  /** The element, or the one box in it where it is a row. A plain button has no state. */
  public static Optional<Element> in(Screen screen, Element element) {
    List<Element> boxes =
        screen.elements().stream()
            .filter(inner -> inner.parent() == element.index())
            .filter(Toggle::isBox)
            .toList();
    return boxes.size() == 1
        ? Optional.of(boxes.get(0))
        : Optional.of(element)
            .filter(
                own ->
                    isBox(own)
                        || own.role() == Role.TAB
                        || isOn(own)
                        || screen.source().isCheckable(own));
  }

  public static boolean isOn(Element element) {
    return element.is(State.CHECKED)
        || (element.role() != Role.CHECKBOX
            && element.role() != Role.SWITCH
            && element.is(State.SELECTED));
  }

  /** A box that is partly checked is in neither state. */
  static boolean is(Element box, boolean on) {
    return !box.is(State.MIXED) && isOn(box) == on;
  }

  public static boolean isBox(Element element) {
    return List.of(Role.CHECKBOX, Role.SWITCH, Role.RADIO).contains(element.role());
  }

  /** A box of one view as a later view has it. Some labels say the state, so its ref may be new. */
  public static Optional<Element> later(Element box, View before, View after) {
    return after
        .element(before.ref(box))
        .or(
            () ->
                after
                    .screen()
                    .showing(box.role())
                    .filter(
                        e ->
                            e.bounds().equals(box.bounds())
                                && e.id().equals(box.id())
                                && after.isSameScreenAs(before))
                    .findFirst());
  }

  void set(Target target, boolean on) {
    TargetResolver targets = execution.targets();
    Element named = targets.await(target, Finder.Purpose.TAP);
    if (targets.isHidden(named)) {
      throw targets.covered(named);
    }
    // A row that is off the screen may not have its true state yet.
    Element shown = targets.inView(target, Finder.Purpose.TAP);
    Element box =
        in(execution.screen(), shown)
            .orElseThrow(
                () ->
                    targets.refusal(
                        shown,
                        "has no checked state",
                        "Name a switch, checkbox or radio, or tap it without state."));
    if (is(box, on)) {
      execution.noteTarget(shown, null);
      return;
    }
    Target.Ref ref = new Target.Ref(execution.reader().view().ref(box));
    new Touches(execution).tap(ref);
    View before = execution.reader().view();
    Element tapped = targets.find(ref, Finder.Purpose.TAP);
    execution.finish(SettleWait.FULL);
    Optional<Element> now = later(tapped, before, execution.reader().requireView());
    if (tapped.is(State.MIXED) && now.filter(element -> is(element, !on)).isPresent()) {
      // The app chooses the state that follows a mixed one. The other takes a second tap.
      set(target, on);
    } else if (now.filter(element -> is(element, on)).isEmpty()) {
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "The target was tapped, but %s."
              .formatted(
                  now.map(
                          element ->
                              "it is not "
                                  + (on ? "checked" : "unchecked")
                                  + ": "
                                  + targets.line(element))
                      .orElse("it left the screen, so its state is not known")),
          "Look at the screen: the app may be asking something first. Do not repeat the step blindly.");
    }
  }
}
