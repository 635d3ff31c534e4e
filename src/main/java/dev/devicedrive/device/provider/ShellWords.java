package dev.devicedrive.device.provider;

import java.util.List;
import java.util.regex.Pattern;

/** Quotes words for Android's shell, to which adb hands its arguments joined into one line. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[\\w./+-]+");

  private ShellWords() {}

  public static List<String> quoted(List<String> words) {
    return words.stream()
        .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .toList();
  }
}
