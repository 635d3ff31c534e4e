package dev.devicedrive.screen;

import dev.devicedrive.core.Lazy;
import java.util.Optional;

/** A screen with a ref for each of its elements. */
public final class View {
  private final Screen screen;
  private final int[] numbers;
  private final int screenNumber;
  private final Lazy<String> hash;

  public View(Screen screen, int[] numbers, int screenNumber) {
    this.screen = screen;
    this.numbers = numbers;
    this.screenNumber = screenNumber;
    this.hash = new Lazy<>(() -> Fingerprints.hash(screen));
  }

  public Screen screen() {
    return screen;
  }

  /** {@link Fingerprints#hash} of the screen, worked out once. */
  public String hash() {
    return hash.get();
  }

  /** The ref of an element of this view's screen. */
  public String ref(Element element) {
    return "e" + number(element);
  }

  /** Takes the ref also as the list shows it, in brackets. */
  public Optional<Element> element(String ref) {
    String digits = ref.strip().replaceFirst("^\\[?[eE]?(\\d{1,9})]?$", "$1");
    if (digits.matches("\\d{1,9}")) {
      int number = Integer.parseInt(digits);
      for (int i = 0; i < numbers.length; i++) {
        if (numbers[i] == number) {
          return Optional.of(screen.elements().get(i));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether both show the same screen of the app, though perhaps scrolled or filled in. */
  public boolean isSameScreenAs(View other) {
    return screenNumber == other.screenNumber;
  }

  public int number(Element element) {
    return numbers[element.index()];
  }
}
