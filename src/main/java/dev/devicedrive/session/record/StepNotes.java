package dev.devicedrive.session.record;

import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.image.Pictures;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.rows.Rows;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.Trait;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is stored of a step's result: enough to report on it and to save it as a test. Points and
 * bounds are in pixels of the image.
 *
 * @param size that of the image after the step
 * @param touch where the finger landed
 * @param element its target
 * @param query words that name its target and no other element
 * @param end where a drag with {@code to} ended
 * @param unrecorded whether the cloud leaves it out of a test case
 * @param carriedOut whether it failed only after it had been done
 * @param skipped whether it is optional, and its target was not there
 * @param hops the steps that it was made of, for {@code goTo}
 * @param toggled what a tap without {@code state} did to a switch or a box
 * @param checks {@code expect} steps that hold after it and did not before, best first
 * @param screen the screen on which it was taken
 * @param then the screen that followed, where that is another
 */
public record StepNotes(
    boolean changed,
    boolean settled,
    Optional<Pictures.Size> size,
    Optional<Touch> touch,
    Optional<TargetElement> element,
    Optional<Target.Query> query,
    Optional<End> end,
    Optional<JsonNode> value,
    String hint,
    boolean typedSecret,
    boolean unrecorded,
    boolean carriedOut,
    boolean skipped,
    List<Hop> hops,
    Optional<Toggled> toggled,
    List<ObjectNode> checks,
    Optional<ScreenSummary> screen,
    Optional<ScreenSummary> then) {

  /** A point, and the hash of the screen on which it was touched. */
  public record Touch(Point point, String hash) {}

  /** The element that a step acted on. {@code row} is the other text of its row. */
  public record TargetElement(String role, String label, String id, String row, Rect bounds) {}

  /** A point, and words that name the element there and no other. */
  public record End(Point point, Optional<Target.Query> query) {}

  /** One step of a {@code goTo}. Of its failure, only the code is stored. */
  public record Hop(StoredStep step, IterationOutcome outcome) {}

  /** {@code isUnrecorded} tells the WebDriver paths that the cloud leaves out of a test case. */
  public static StepNotes of(StepResult result, Predicate<String> isUnrecorded) {
    return of(result, result.space(), isUnrecorded);
  }

  private static StepNotes of(
      StepResult result, CoordinateSpace space, Predicate<String> isUnrecorded) {
    View before = result.before();
    return new StepNotes(
        result.changed(),
        result.settled(),
        Optional.of(new Pictures.Size(space.width(), space.height())),
        result.point().map(point -> new Touch(point, before.hash())),
        result.element().map(element -> target(before.screen(), element, space)),
        result.element().flatMap(element -> describe(result, element)),
        result.end().map(end -> new End(end.point(), Finder.describe(before, end.element()))),
        result.value(),
        String.join(" ", result.hints()),
        result.typed() == StepResult.Typed.SECRET,
        result.actions().stream().anyMatch(isUnrecorded),
        result.failure().isPresent() && result.carriedOut(),
        result.skipped(),
        result.hops().stream().map(hop -> hop(hop, space, isUnrecorded)).toList(),
        Toggled.by(result),
        result
            .after()
            .filter(after -> result.changed() && !result.step().has(Trait.MOVES_VIEW))
            .map(after -> OutcomeChecks.between(before, after))
            .orElse(List.of()),
        Optional.of(ScreenSummary.of(before.screen(), result.element(), space)),
        result
            .after()
            .map(View::screen)
            .filter(after -> result.changed() && !after.busy())
            .filter(after -> isAnother(before.screen(), after, result.step()))
            .map(after -> ScreenSummary.of(after, Optional.empty(), space)));
  }

  /** A label that is read may differ next time, so other words are preferred for its element. */
  private static Optional<Target.Query> describe(StepResult result, Element element) {
    boolean labelIsRead =
        result.step() instanceof ReadStep
            && !element.role().takesText()
            && element.value().isEmpty();
    return (labelIsRead
            ? Finder.describeWithoutLabel(result.before(), element)
            : Optional.<Target.Query>empty())
        .or(() -> Finder.describe(result.before(), element));
  }

  private static Hop hop(StepResult hop, CoordinateSpace space, Predicate<String> isUnrecorded) {
    return new Hop(
        new StoredStep(hop.written().maskedJson()),
        new IterationOutcome(
            hop.failure().map(StoredFailure::of),
            Optional.empty(),
            hop.after().map(View::hash).orElse(""),
            Optional.of(of(hop, space, isUnrecorded)),
            Optional.empty()));
  }

  private static TargetElement target(Screen screen, Element element, CoordinateSpace space) {
    return new TargetElement(
        Spelling.snake(element.role()),
        element.label(),
        element.id(),
        Rows.text(screen, element),
        space.toImage(element.bounds()));
  }

  /** Some apps have one title for all their screens, so the structure counts too. */
  private static boolean isAnother(Screen before, Screen after, Step step) {
    return !ScreenName.of(after).equals(ScreenName.of(before))
        || (!step.has(Trait.MOVES_VIEW)
            && Signature.of(after).standsApartFrom(Signature.of(before)));
  }
}
