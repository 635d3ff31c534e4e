package dev.devicedrive.screen.image;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The part of the screen that an image is to show. */
public sealed interface ImageRegion {
  /** The bounds of an element. */
  record OfElement(Target.Ref ref) implements ImageRegion {}

  /** A rectangle of the coordinate space. */
  record OfRect(Rect rect) implements ImageRegion {}

  /** Reads a ref or {@code x,y,w,h}, also in the brackets that the list puts around them. */
  static ImageRegion parse(String text) {
    String bare = text.replaceAll("^[\\[(@]\\s*|\\s*[\\])]$", "");
    if (bare.matches("[eE]\\d{1,9}")) {
      return new OfElement(new Target.Ref(bare.toLowerCase(Locale.ROOT)));
    }
    String[] parts = bare.split("\\s*,\\s*|\\s+", -1);
    if (parts.length != 4
        || !Stream.of(parts).allMatch(part -> part.matches("-?\\d{1,6}(\\.\\d+)?"))) {
      throw Failure.badInput(
          "region must be a ref or x,y,w,h.",
          "Write it like e4, or 0,100,300,200 in pixels of the whole image.");
    }
    int[] numbers = Stream.of(parts).mapToInt(part -> Math.round(Float.parseFloat(part))).toArray();
    Rect rect = new Rect(numbers[0], numbers[1], numbers[2], numbers[3]);
    if (rect.isEmpty()) {
      throw Failure.badInput(
          "region has no area.", "Give x,y,w,h with a width and a height above 0.");
    }
    return new OfRect(rect);
  }

  /** As much of it as is on the screen, in the coordinate space. */
  default Rect shownIn(CoordinateSpace space, Supplier<View> view, UnaryOperator<String> redact) {
    Rect whole = new Rect(0, 0, space.width(), space.height());
    if (this instanceof OfRect given) {
      Rect shown = given.rect().intersection(whole);
      if (shown.isEmpty()) {
        throw Failure.badInput(
            "region is outside the screen, which is %dx%d."
                .formatted(space.width(), space.height()),
            "Give x,y,w,h in pixels of the whole image.");
      }
      return shown;
    }
    Target.Ref ref = ((OfElement) this).ref();
    Element element = Finder.one(view.get(), ref, Finder.Purpose.READ, redact);
    if (element.is(State.OFFSCREEN)) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          ref.ref() + " is off the screen, so no image shows it.",
          "Bring it in with scrollTo, then ask again.");
    }
    Rect shown = space.toImage(element.bounds()).intersection(whole);
    if (shown.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          ref.ref() + " has no known position.",
          "Give region as x,y,w,h.");
    }
    return shown;
  }
}
