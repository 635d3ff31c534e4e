package dev.devicedrive.insight.navigation;

/** Why {@code goTo} does not take a step itself. The names are stored. */
enum Caution {
  TYPES("types text"),
  SUBMITS("may submit a form"),
  IRREVERSIBLE("looks irreversible"),
  ANSWERS("answers a dialog"),
  SETS("changes a setting"),
  UNNAMED("has no name to find it by"),
  UNREPEATABLE("is not a plain tap or back");

  private final String words;

  Caution(String words) {
    this.words = words;
  }

  String words() {
    return words;
  }
}
