package dev.devicedrive.insight.report;

import dev.devicedrive.core.Spelling;

/**
 * The colour of a result, mildest first. Words always say the same, so that colour is never the
 * only sign.
 */
enum Severity {
  PLAIN,
  GOOD,
  HEALED,
  WARN,
  BAD;

  /** Its class in the style sheet. */
  String css() {
    return Spelling.snake(this);
  }
}
