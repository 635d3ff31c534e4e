package dev.devicedrive.screen.match;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.ExpectedText;
import java.util.List;
import java.util.Optional;

/**
 * Something that an {@code expect} is about: a listed element, or a node that has an id and no line
 * of its own, such as a container.
 *
 * @param element the listed element that it is; empty for such a node
 * @param id the id of such a node; otherwise empty
 * @param texts what an expected text is looked for in
 * @param lines the listed elements that it is or holds, or else the control that it is a part of
 */
public record Subject(
    Optional<Element> element,
    String id,
    List<String> texts,
    List<Element> lines,
    Placement placement) {
  /** Where a subject is for a user. */
  public sealed interface Placement {
    record Shown() implements Placement {}

    /** Scrolling to this element may show it. */
    record Offscreen(Element scrollTo) implements Placement {}

    /** It shares its place with another view, and the source does not say which is on top. */
    record Unknown() implements Placement {}

    record Hidden() implements Placement {}

    /** It is in the source, and takes up no room. */
    record Collapsed() implements Placement {}
  }

  public boolean has(ExpectedText text) {
    return texts.stream().anyMatch(text::isIn);
  }

  /** Whether it shows, or scrolling may show it. */
  public boolean isReachable() {
    return placement instanceof Placement.Shown || placement instanceof Placement.Offscreen;
  }

  /** The one element whose state counts as the subject's. */
  public Optional<Element> control() {
    List<Element> controls = lines.stream().filter(line -> line.role().isControl()).toList();
    return element.or(() -> controls.size() == 1 ? Optional.of(controls.get(0)) : Optional.empty());
  }
}
