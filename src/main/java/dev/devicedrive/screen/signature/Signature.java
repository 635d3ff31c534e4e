package dev.devicedrive.screen.signature;

import static java.util.Objects.requireNonNullElse;

import dev.devicedrive.screen.Screen;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Which screen of an app a reading shows, with its data left out. Every text in it is a short hash
 * of words without their digits, and what a field holds is never read. Compare with {@link
 * #matches}, not {@code equals}. Signatures are stored, so the way of hashing must not change.
 *
 * @param title the declared title, or else the first text
 * @param tab the selected tab
 * @param path a page's path, without its numbered parts
 * @param section the first part and the depth of a path that has several
 * @param shapes the roles, ancestries and ids of all elements, each once
 * @param labels the screen's own controls, outside rows and bars, by label where they have one
 * @param ids the same controls, by id where they have one
 * @param fields those of them that take text
 * @param traits a letter for each {@link Trait}
 */
public record Signature(
    String title,
    String tab,
    String path,
    String section,
    String shapes,
    String labels,
    String ids,
    String fields,
    String traits) {
  private static final double MATCH = 0.5;
  private static final double MOSTLY = 0.6;
  private static final double NEARLY_ALL = 0.8;
  private static final int KEYS_OF_A_KIND = 6;

  /** What else decides how two signatures are compared. */
  enum Trait {
    DIALOG('d'),
    /** The title is declared, and not merely the first text. */
    TITLED('t'),
    /** Some of its controls may be scrolled out of the source. */
    PARTIAL('p'),
    /** It has a control that says what it is for, as Next and OK do not. */
    SPECIFIC('s'),
    /** Its texts have ids. */
    IDENTIFIED('i'),
    /** Its address has the number of a record. */
    NUMBERED('n');

    final char letter;

    Trait(char letter) {
      this.letter = letter;
    }
  }

  public Signature {
    title = requireNonNullElse(title, "");
    tab = requireNonNullElse(tab, "");
    path = requireNonNullElse(path, "");
    section = requireNonNullElse(section, "");
    shapes = requireNonNullElse(shapes, "");
    labels = requireNonNullElse(labels, "");
    ids = requireNonNullElse(ids, "");
    fields = requireNonNullElse(fields, "");
    traits = requireNonNullElse(traits, "");
  }

  public static Signature of(Screen screen) {
    return screen
        .derived()
        .get(Signature.class, () -> new SignatureBuilder(ScreenZones.of(screen)).signature());
  }

  public boolean matches(Signature other) {
    return similarity(other) >= MATCH;
  }

  /** From 0 to 1, and the same both ways. Two match from 0.5; an equal title ranks higher. */
  public double similarity(Signature other) {
    double alike = (HashedTexts.likeness(shapes, other.shapes) + controlLikeness(other)) / 2;
    if (!isSameScreen(other)) {
      return 0.4 * alike;
    }
    return (title.equals(other.title) ? 0.75 : MATCH) + 0.25 * alike;
  }

  /**
   * Stricter than {@link #matches}: also true of a form and the note that replaces it, which share
   * a title and a layout but no control.
   */
  public boolean standsApartFrom(Signature other) {
    boolean whole = !has(Trait.PARTIAL) && !other.has(Trait.PARTIAL);
    return !matches(other) || (whole && !labels.equals(other.labels) && controlCover(other) == 0);
  }

  public boolean showsDialog() {
    return has(Trait.DIALOG);
  }

  /** Whether both declare a title, and not the same one. */
  public boolean titledOtherwise(Signature other) {
    return both(other, Trait.TITLED) && !title.equals(other.title);
  }

  /** A few keys for an index: a signature that matches this one almost always shares one. */
  public Set<String> keys() {
    Set<String> keys = new LinkedHashSet<>();
    keys.add("=" + Objects.hash(title, tab, path, shapes, labels));
    keys.add("t" + title + tab + path);
    for (String packed : List.of(labels, ids, shapes)) {
      for (int i = 0; i < Math.min(KEYS_OF_A_KIND, HashedTexts.count(packed)); i++) {
        keys.add(packed.substring(i * HashedTexts.WIDTH, (i + 1) * HashedTexts.WIDTH));
      }
    }
    return keys;
  }

  private boolean isSameScreen(Signature other) {
    if (equals(other)) {
      return true;
    }
    if (showsDialog() != other.showsDialog()
        || (!tab.isEmpty() && !other.tab.isEmpty() && !tab.equals(other.tab))) {
      return false;
    }
    if (showsDialog()) {
      // Dialogs with different titles are different, even if their buttons are the same.
      return title.equals(other.title) && controlLikeness(other) >= MATCH;
    }
    if (!path.equals(other.path)) {
      return !section.isEmpty() && section.equals(other.section) && isSameTemplate(other);
    }
    if (!title.isEmpty() && title.equals(other.title)) {
      // Under a declared title, the same controls prove a screen even where its layout is new.
      double controls = both(other, Trait.TITLED) ? controlCover(other) : 0;
      return !hasOtherControls(other)
          && Math.max(HashedTexts.cover(shapes, other.shapes), controls) >= MATCH;
    }
    return both(other, Trait.TITLED) ? isSameTemplate(other) : isSameUntitled(other);
  }

  /**
   * Whether two screens with different titles or paths are one template with other data, such as
   * two product pages. Nearly everything else must match.
   */
  private boolean isSameTemplate(Signature other) {
    return (both(other, Trait.SPECIFIC) || both(other, Trait.NUMBERED))
        && HashedTexts.likeness(labels, other.labels) >= NEARLY_ALL
        && HashedTexts.cover(shapes, other.shapes) >= NEARLY_ALL;
  }

  private boolean isSameUntitled(Signature other) {
    double built = HashedTexts.cover(shapes, other.shapes);
    if (built < MOSTLY || hasOtherControls(other)) {
      return false;
    }
    boolean partial = has(Trait.PARTIAL) || other.has(Trait.PARTIAL);
    boolean sameControls = (partial ? controlCover(other) : controlLikeness(other)) >= MOSTLY;
    if (title.isEmpty() || other.title.isEmpty()) {
      // When a list of plain buttons has only a few rows left, they are mistaken for the screen's
      // own controls.
      boolean shortened =
          (labels.isEmpty() || other.labels.isEmpty()) && shapes.equals(other.shapes);
      return shortened || (sameControls && (!labels.isEmpty() || built >= NEARLY_ALL));
    }
    return sameControls && (both(other, Trait.SPECIFIC) || both(other, Trait.IDENTIFIED));
  }

  /** Tells apart the steps of a wizard, and the screens of an app with one title for all. */
  private boolean hasOtherControls(Signature other) {
    if (both(other, Trait.PARTIAL)) {
      return false;
    }
    boolean otherFields =
        !fields.isEmpty()
            && !other.fields.isEmpty()
            && HashedTexts.cover(fields, other.fields) == 0;
    boolean several = Math.min(HashedTexts.count(labels), HashedTexts.count(other.labels)) > 1;
    return otherFields || (several && controlCover(other) < MATCH);
  }

  private double controlLikeness(Signature other) {
    return Math.max(
        HashedTexts.likeness(labels, other.labels), HashedTexts.likeness(ids, other.ids));
  }

  private double controlCover(Signature other) {
    return Math.max(HashedTexts.cover(labels, other.labels), HashedTexts.cover(ids, other.ids));
  }

  private boolean both(Signature other, Trait trait) {
    return has(trait) && other.has(trait);
  }

  private boolean has(Trait trait) {
    return traits.indexOf(trait.letter) >= 0;
  }
}
