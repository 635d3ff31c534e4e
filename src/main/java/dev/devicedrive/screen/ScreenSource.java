package dev.devicedrive.screen;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** What a screen was read from. Its work is done on demand, since a step needs little of it. */
public interface ScreenSource {
  /** Locators that are proven to find this element and no other, best first; maybe none. */
  List<Selector> selectors(Element element);

  /** The source to store, with password fields masked and {@code redact} applied to its text. */
  String stored(UnaryOperator<String> redact);

  /** How many levels the tree has below its root; 0 where no driver limits that. */
  default int depth() {
    return 0;
  }

  /** How many characters a field holds, even a masked one; empty where that is not known. */
  default OptionalInt heldLength(Element field) {
    return OptionalInt.empty();
  }

  /** Whether the field's value may be only its placeholder, which old drivers do not mark. */
  default boolean mayShowPlaceholder(Element field) {
    return false;
  }

  /** Where the keyboard has a key that only hides it, as an iPad's has. The list omits keys. */
  default Optional<Point> hideKeyboardKey() {
    return Optional.empty();
  }

  /** For web pages, whose stored form is stripped: the whole source, made safe in the same way. */
  default Optional<String> storedInFull(UnaryOperator<String> redact) {
    return Optional.empty();
  }

  /**
   * Differs when something has scrolled, even if no element moved. Empty where that is not known.
   */
  default String scrollPosition() {
    return "";
  }

  /** The largest part of an element that shows and has nothing over it. */
  default Rect clearArea(Element element) {
    return element.bounds();
  }

  /** What keeps a finger from the element, for a refusal to name. Empty if nothing is known to. */
  default Optional<Cover> coverOf(Element element) {
    return Optional.empty();
  }

  /**
   * Something that lies over another element.
   *
   * @param element a listed element that is the cover or is on it; empty if it has none
   * @param kind a few words of our own for it, such as {@code an overlay}
   */
  record Cover(Optional<Element> element, String kind) {}

  /** Whether a button keeps a checked state, as a filter chip does. */
  default boolean isCheckable(Element button) {
    return false;
  }

  /** Why the reading may lack something that the device shows; empty if it is whole. */
  default Optional<String> incomplete() {
    return Optional.empty();
  }

  /**
   * Whether a covered element may be on top after all, since the source does not give the order.
   */
  default boolean mayBeOnTop(Element covered) {
    return false;
  }

  /** The part of a field's label that is only its placeholder. */
  default String placeholder(Element field) {
    return "";
  }

  /** The nodes that have this id, listed or not, but for those that the app has hidden. */
  default List<IdNode> nodesWithId(String id) {
    return List.of();
  }

  /**
   * A node that has an id.
   *
   * @param text its text, where that has become part of a line around it
   * @param hasArea whether it takes up room
   * @param offscreen whether only scrolling could show it
   */
  record IdNode(SourceNode place, String text, boolean hasArea, boolean offscreen) {}
}
