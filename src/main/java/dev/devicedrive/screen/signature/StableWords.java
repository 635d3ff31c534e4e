package dev.devicedrive.screen.signature;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;

/** Labels and ids reduced to the words that stay when counts, case and punctuation change. */
public final class StableWords {
  private StableWords() {}

  /** See {@link TextMatch#letters}. */
  public static String of(String text) {
    return TextMatch.letters(text);
  }

  /** The stable words of the first part of an element's label; later parts are often a status. */
  public static String head(Element element) {
    return of(Labels.parts(element.label()).get(0));
  }
}
