package dev.devicedrive.session.execute;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells from a drop-down's own text whether it holds an option.
 *
 * @param before the drop-down before it was opened
 * @param offered the texts that it opened
 */
record PageValue(Element before, String option, List<String> offered) {
  boolean shows(Element now) {
    String shown = shownBy(now);
    // Words that were there before prove nothing, unless they are a whole item of the value.
    return shown.equals(shownBy(before))
        ? Labels.parts(shown).stream()
            .flatMap(part -> Stream.concat(Stream.of(part), Stream.of(part.split("[,:]", -1))))
            .anyMatch(item -> TextMatch.same(item, name()))
        : mentions(now);
  }

  /**
   * The test of a removal. A drop-down that never named its option proves nothing by lacking it.
   */
  Predicate<Element> removed(boolean wasMarked) {
    return now -> !mentions(now) && (!wasMarked || mentions(before));
  }

  /** Whether it has the option's words outside any longer option: "Large" is in "Extra Large". */
  private boolean mentions(Element control) {
    String shown = TextMatch.normalize(shownBy(control));
    for (String text : offered) {
      String other = firstPart(text);
      if (!TextMatch.same(other, name()) && TextMatch.hasWords(other, name())) {
        shown = shown.replace(TextMatch.normalize(other), ",");
      }
    }
    return TextMatch.hasWords(shown, name());
  }

  private String name() {
    return firstPart(option);
  }

  private static String firstPart(String label) {
    return Labels.parts(label).stream().findFirst().orElse("");
  }

  /** A field's label is never its value. */
  private static String shownBy(Element control) {
    return control.value().isEmpty() && !control.role().takesText()
        ? control.label()
        : control.value();
  }
}
