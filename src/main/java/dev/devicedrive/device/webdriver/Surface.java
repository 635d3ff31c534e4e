package dev.devicedrive.device.webdriver;

import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is on the screen, a native app or a web page, and how its elements are operated. The screen
 * passed with an element is the fresh reading that it came from. Nothing here waits for the screen
 * to settle, and every action is sent at most once.
 */
public interface Surface {
  /** Reads the screen, in one round trip wherever that is possible. */
  Screen read();

  void tap(Screen screen, Element element);

  /**
   * Replaces what the field holds; with empty text, clears it.
   *
   * @param field null for whatever has the focus
   */
  void type(Screen screen, @Nullable Element field, String text, boolean sensitive);

  /** Presses Enter or the keyboard's action key, in the field that has the focus. */
  void submit(Screen screen);

  /** Chooses an option directly; false, with nothing sent, where it must be opened and tapped. */
  default boolean select(Screen screen, Element element, String option) {
    return false;
  }

  /**
   * Gives a slider its value as the driver takes it: in its own range on Android, from 0 to 1 on
   * iOS. False, with nothing changed, where it must be touched instead.
   */
  default boolean setSlider(Screen screen, Element slider, String value) {
    return false;
  }

  /**
   * Drags the content up, to raise the element into the clear area or to make the app put its
   * keyboard away. False, with nothing sent, where nothing scrolls.
   */
  default boolean raise(Screen screen, Element element, Rect clear) {
    return false;
  }

  /** Takes the focus from a page's field, which puts a phone's keyboard away. */
  default void blur() {}

  /** Reveals most of a page of what lies in that direction, in the container or the main one. */
  void scroll(Screen screen, @Nullable Element container, Direction direction);

  /** The containers that go in that direction, main one first. A page chooses among its own. */
  default List<Element> scrollers(Screen screen, Direction direction) {
    return List.of();
  }

  /** Moves a listed element toward the middle of the view; it may take several calls to arrive. */
  void approach(Screen screen, Element element);

  /** Performs the strokes of one finger. Points are in the units of {@link Screen#viewport()}. */
  default void touch(List<Stroke> strokes) {
    touchTogether(List.of(strokes));
  }

  /** Performs the strokes of one finger, or of the two fingers of a pinch at the same time. */
  void touchTogether(List<List<Stroke>> fingers);

  /** Where a long press lands, which on a text must be on its letters to select them. */
  default Point pressPoint(Element element) {
    return element.touch();
  }

  /** What the frames show that a reading of the screen could not look into. */
  default List<Screen> readOtherFrames(Screen screen) {
    return List.of();
  }

  /** The part of the element's row where a finger can land, at the height of its touch point. */
  default RowSpan rowOf(Screen screen, Element element) {
    return RowSpan.of(screen, element);
  }

  /** Android's Back key or a browser's history. An iOS app has neither. */
  void back(Screen screen);

  void openUrl(Screen screen, String url);

  /**
   * Called when an action seems to have changed nothing, to check for effects that a screen read
   * does not show.
   *
   * @return whether it moved to something that the action opened, such as a new tab
   */
  default boolean follow() {
    return false;
  }
}
