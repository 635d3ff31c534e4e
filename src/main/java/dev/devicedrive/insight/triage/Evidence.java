package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Texts;

/**
 * One piece of evidence.
 *
 * @param source where a person can see it: a file, a command's number, a line of a log
 */
record Evidence(String source, String detail) {
  private static final int DETAIL_CHARS = 400;

  Evidence {
    detail = Texts.shorten(detail, DETAIL_CHARS);
  }
}
