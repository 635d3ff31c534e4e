package dev.devicedrive.screen.signature;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;

/** Labels and ids reduced to the words that stay when counts, case and punctuation change. */
public final class StableWords {
  private StableWords() {}

  /** The letters in lower case, with one space wherever anything else stood between them. */
  public static String of(String text) {
    StringBuilder words = new StringBuilder(text.length());
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isLetter(c)) {
        if (gap && !words.isEmpty()) {
          words.append(' ');
        }
        words.append(Character.toLowerCase(c));
      }
      gap = !Character.isLetter(c);
    }
    return words.toString();
  }

  /** The words of an element's first text; what follows it is often a status. */
  public static String head(Element element) {
    return of(Labels.parts(element.label()).get(0));
  }
}
