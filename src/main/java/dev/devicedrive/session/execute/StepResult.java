package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.View;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.WrittenStep;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What came of one step.
 *
 * @param before the screen on which its target was found, after any scrolling to it
 * @param after the screen that followed; empty where it could not be read
 * @param space the coordinate space of the screen that followed
 * @param element its target, an element of {@code before}
 * @param point where the finger landed, in pixels of the image
 * @param end where a drag with {@code to} ended
 * @param carriedOut whether it is known to have been done, even if something failed afterwards
 * @param skipped whether it is optional, and its target was not there
 * @param typed what became of the text that it types
 * @param matched the line that satisfied an {@code expect}
 * @param actions the paths of the WebDriver actions that it sent
 * @param hops the steps that it was made of, for {@code goTo}
 */
public record StepResult(
    WrittenStep written,
    View before,
    Optional<View> after,
    CoordinateSpace space,
    Optional<Element> element,
    Optional<Point> point,
    Optional<End> end,
    boolean carriedOut,
    boolean skipped,
    boolean changed,
    boolean settled,
    Typed typed,
    Optional<JsonNode> value,
    Optional<String> matched,
    List<String> hints,
    List<String> actions,
    List<StepResult> hops,
    Optional<Failure> failure) {

  /**
   * The field that marks the failure of a {@code select} which tapped its target and chose nothing.
   */
  public static final String TAPPED = "tapped";

  /** An element of {@code before}, and a point on it in pixels of the image. */
  public record End(Element element, Point point) {}

  public Step step() {
    return written.step();
  }

  /** The same result with this failure, unless it has one of its own. */
  public StepResult failing(Failure later) {
    return new StepResult(
        written,
        before,
        after,
        space,
        element,
        point,
        end,
        carriedOut,
        skipped,
        changed,
        settled,
        typed,
        value,
        matched,
        hints,
        actions,
        hops,
        failure.or(() -> Optional.of(later)));
  }

  /** Whether a step's text may be stored. */
  public enum Typed {
    /** It types nothing, or failed before its field was known. */
    UNKNOWN,
    PLAIN,
    SECRET
  }
}
