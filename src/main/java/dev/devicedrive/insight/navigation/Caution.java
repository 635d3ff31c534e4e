package dev.devicedrive.insight.navigation;

/**
 * Why {@code goTo} does not take a step itself. The names are stored, but for {@link #UNPROVEN}.
 */
enum Caution {
  TYPES("types text"),
  SUBMITS("may submit a form"),
  IRREVERSIBLE("looks irreversible"),
  ANSWERS("answers a dialog"),
  SETS("changes a setting"),
  UNNAMED("has no name to find it by"),
  UNREPEATABLE("is not a plain tap or back"),
  /** Worked out from the graph whenever it is needed: see {@link HopRule}. */
  UNPROVEN("is not a tab, Back or named after the screen that it leads to");

  private final String words;

  Caution(String words) {
    this.words = words;
  }

  String words() {
    return words;
  }
}
