package dev.devicedrive.screen;

import java.util.List;
import java.util.regex.Pattern;

/** How labels are put together. {@link TextMatch} compares them. */
public final class Labels {
  /** Stands between the texts that make up a row's label. */
  public static final String JOINT = " · ";

  /** A {@link #JOINT} or any line break. Exports use it too, and JavaScript has no {@code \R}. */
  public static final Pattern JOINTS =
      Pattern.compile(JOINT + "|\\r\\n|[\\n-\\r\\x85\\u2028\\u2029]");

  private Labels() {}

  /** The text without the white space around it. */
  public static String tidy(String text) {
    return text.strip();
  }

  /** The texts that a label is made of. Flutter and others join them with line breaks. */
  public static List<String> parts(String label) {
    return label.contains(JOINT) || label.indexOf('\n') >= 0
        ? List.of(JOINTS.split(label, -1))
        : List.of(label);
  }

  public static boolean hasLetters(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetter(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}
