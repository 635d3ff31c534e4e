package dev.devicedrive.insight.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step on the page.
 *
 * @param number empty for what is no step: the last screen, and a replay's start
 * @param share its time as a percentage of the slowest step's
 * @param frame the picture on the card: {@code before} or {@code after}
 */
record StepCard(
    String id,
    String number,
    List<StepSentence.Piece> words,
    Severity severity,
    String took,
    long share,
    List<Note> notes,
    List<Stack> stacks,
    @Nullable MarkedScreenshot frame,
    @Nullable MarkedScreenshot before,
    @Nullable MarkedScreenshot after) {

  /** Something to say of a step or a whole page, under a title of a word or two. */
  record Note(Severity severity, String title, String text) {}

  /** All that was logged of one of the step's problems. It is too wide for the card itself. */
  record Stack(Severity severity, String title, String text) {}

  boolean wide() {
    return frame != null && frame.wide();
  }
}
