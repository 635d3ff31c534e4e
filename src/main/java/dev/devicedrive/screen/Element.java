package dev.devicedrive.screen;

import dev.devicedrive.core.Redactor;
import java.util.Set;

/**
 * One line of the element list. Text that is absent is empty.
 *
 * @param index its position in {@link Screen#elements()}
 * @param parent the index of the listed element that contains it, or -1
 * @param id the app's id for it, on Android without the {@code package:id/} prefix
 * @param value what a field holds; for a password only ever the mask or nothing. Show {@link
 *     #shownValue} instead
 * @param bounds all of it, even where that is off the screen; empty where the source has no layout
 * @param touch where a finger should land to operate it, inside the part that shows
 * @param place its node in the source tree
 */
public record Element(
    int index,
    int parent,
    Role role,
    String label,
    String id,
    String value,
    Set<State> states,
    Rect bounds,
    Point touch,
    SourceNode place) {

  public boolean is(State state) {
    return states.contains(state);
  }

  /** The value for a reply or a file: the mask where the field was given a secret. */
  public String shownValue() {
    return role.takesText() && place.isSecret() && !value.isEmpty() ? Redactor.MASK : value;
  }

  public Element withLabel(String other) {
    return new Element(index, parent, role, other, id, value, states, bounds, touch, place);
  }

  public Element withTouch(Point other) {
    return new Element(index, parent, role, label, id, value, states, bounds, other, place);
  }
}
