package dev.devicedrive.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One value to hide, and the rules for what counts as an echo of it. */
public final class KnownSecret {
  /** A shorter secret, such as a PIN, is hidden only as a whole word. */
  static final int SHORT = 8;

  /** Nothing this long turns up by chance, with whatever separators. */
  private static final int LONG = 12;

  /** The same goes for this many characters, where letters mix with digits or symbols. */
  private static final int LONG_IF_MIXED = 6;

  private static final int FEWEST_LETTERS = 4;
  private static final int LONGEST_SEPARATOR = 3;
  private static final int LONGEST_PATH = 500;
  private static final Pattern PROSE = Pattern.compile("(?:(?:\\p{Lu}+|\\p{L}\\p{Ll}*)(?: |$))+");
  private static final Pattern PATH = Pattern.compile("^[.~]*/|^[A-Za-z]:\\\\|/.*/");

  /** Words and perhaps a number, as in a product's, a page's or a user's name. */
  private static final Pattern NAME = Pattern.compile("(\\p{L}[\\p{Ll} ._-]*|[\\p{Lu} ._-]+)\\d*");

  private static final Pattern JOINT = Pattern.compile("\\p{Alnum}[-_.@]\\p{Alnum}");
  private static final Pattern BEFORE_VALUE = Pattern.compile("[:=] ?$");
  private static final Pattern AFTER_VALUE = Pattern.compile("$|[,;&\\n]|\\.(\\s|$)");

  /** Where a secret came from, which decides where it is hidden. */
  public enum Origin {
    /** Set by the user as a secret, and hidden everywhere. */
    CREDENTIAL,
    /** Typed into a password field. It may equal a number, a path or the text of another step. */
    TYPED,
    /** Found in a page's URL, and left in the steps that the caller wrote. */
    PAGE
  }

  private final String value;
  private final Origin origin;

  /**
   * One, unless a part of the value reads as an escape, which then survives in a URL or in JSON.
   */
  private final List<FoldedText> forms;

  private final boolean prose;
  private final boolean unmistakable;

  /** Whether it was typed, and could well be the name of something else, as "Summer2024" could. */
  private final boolean likeName;

  public KnownSecret(String value, Origin origin) {
    this.value = value;
    this.origin = origin;
    String json = Json.quote(value);
    Set<String> seen = new HashSet<>();
    this.forms =
        Stream.of(value, URLEncoder.encode(value, UTF_8), json.substring(1, json.length() - 1))
            .map(FoldedText::new)
            .filter(form -> seen.add(form.plain()))
            .toList();
    boolean common = CommonWords.makeUp(value);
    boolean mixed =
        value.chars().anyMatch(Character::isLetter)
            && value.chars().anyMatch(c -> !Character.isLetter(c) && c != ' ');
    this.prose = common && PROSE.matcher(value).matches();
    this.unmistakable = !common && value.length() >= (mixed ? LONG_IF_MIXED : LONG);
    this.likeName = origin == Origin.TYPED && NAME.matcher(value).matches();
  }

  public String value() {
    return value;
  }

  public Origin origin() {
    return origin;
  }

  /** Whether it is only a few common words, written as any app might write them. */
  public boolean isProse() {
    return prose;
  }

  /** Whether any text that holds it must have got it from the secret. */
  public boolean isUnmistakable() {
    return unmistakable;
  }

  /**
   * As {@link #markEchoes}, in a step that a caller wrote. A typed password counts there only where
   * it cannot be anything else: "test123" is not in "test123@example.com" or "Test 123".
   */
  public void markInStep(FoldedText text, BitSet echoes) {
    if (origin == Origin.CREDENTIAL || (origin == Origin.TYPED && unmistakable && !likeName)) {
      markEchoes(text, echoes);
    } else if (likeName && unmistakable) {
      BitSet found = new BitSet();
      markUnescaped(forms.get(0), text, found);
      for (int at = found.nextSetBit(0); at >= 0; at = found.nextSetBit(found.nextClearBit(at))) {
        if (standsAlone(text.original(), at, found.nextClearBit(at))) {
          echoes.set(at, found.nextClearBit(at));
        }
      }
    }
  }

  private static boolean standsAlone(String text, int start, int end) {
    return isWholeWord(text, start, end)
        && !JOINT.matcher(text).region(Math.max(0, start - 2), start + 1).matches()
        && !JOINT.matcher(text).region(end - 1, text.length()).lookingAt();
  }

  /** Sets the bit of each character of the original text that is part of an echo. */
  public void markEchoes(FoldedText text, BitSet echoes) {
    String original = text.original();
    // The value is also sought as it stands, since a stray % or \ before it can read as an escape.
    for (int at = original.indexOf(value); at >= 0; at = original.indexOf(value, at + 1)) {
      int end = at + value.length();
      if ((value.length() >= SHORT || isWholeWord(original, at, end))
          && isEcho(original, at, end, value, true)) {
        echoes.set(at, end);
      }
    }
    for (FoldedText form : forms) {
      markUnescaped(form, text, echoes);
      if (unmistakable && form.plain().length() > SHORT) {
        markCutShort(form, text, echoes);
      }
      if (form.letters().length() >= FEWEST_LETTERS) {
        markRegrouped(form, text, echoes);
      }
    }
  }

  private void markUnescaped(FoldedText form, FoldedText text, BitSet echoes) {
    String sought = form.plain();
    for (int at = text.plain().indexOf(sought);
        at >= 0;
        at = text.plain().indexOf(sought, at + 1)) {
      int end = at + sought.length();
      if (sought.length() >= SHORT || isWholeWord(text.plain(), at, end)) {
        boolean hasSymbols = sought.replace(" ", "").length() > form.letters().length();
        mark(text, at, end, hasSymbols, echoes);
      }
    }
  }

  /** An app that has no room for all of it shows its start and an ellipsis. */
  private void markCutShort(FoldedText form, FoldedText text, BitSet echoes) {
    String plain = text.plain();
    String start = form.plain().substring(0, SHORT);
    for (int at = plain.indexOf(start); at >= 0; at = plain.indexOf(start, at + 1)) {
      int end = at + SHORT;
      while (plain.regionMatches(end, form.plain(), end - at, 1)) {
        end++;
      }
      if (plain.startsWith("…", end) || plain.startsWith("...", end)) {
        mark(text, at, end, false, echoes);
      }
    }
  }

  private void markRegrouped(FoldedText form, FoldedText text, BitSet echoes) {
    String sought = form.letters();
    for (int at = text.letters().indexOf(sought);
        at >= 0;
        at = text.letters().indexOf(sought, at + 1)) {
      int start = text.plainIndex(at);
      int end = text.plainIndex(at + sought.length() - 1) + 1;
      if ((sought.length() >= LONG || isWholeWord(text.plain(), start, end))
          && isRegrouping(form, text, at)) {
        mark(text, start, end, false, echoes);
      }
    }
  }

  /** A short secret gains only spaces and hyphens, so that the PIN 1230 is not the time 12:30. */
  private static boolean isRegrouping(FoldedText form, FoldedText text, int at) {
    int length = form.letters().length();
    for (int i = 1; i < length; i++) {
      String own = form.separatorBefore(i);
      String found = text.separatorBefore(at + i);
      boolean allowed =
          (length < SHORT && own.isEmpty())
              ? found.matches("[\\h-]?")
              : found.length() <= Math.max(LONGEST_SEPARATOR, own.length());
      if (!allowed) {
        return false;
      }
    }
    return true;
  }

  private void mark(FoldedText text, int plainStart, int plainEnd, boolean exact, BitSet echoes) {
    int start = text.originalIndex(plainStart);
    int end = text.originalIndex(plainEnd);
    if (isEcho(text.original(), start, end, text.plain().substring(plainStart, plainEnd), exact)) {
      echoes.set(start, end);
    }
  }

  /**
   * Whether a match is the secret, and not the app's own words or a part of a path.
   *
   * @param words the match without its escapes
   * @param exact whether it is written with the secret's own case or symbols
   */
  private boolean isEcho(String text, int start, int end, String words, boolean exact) {
    if (CommonWords.makeUp(words)) {
      return exact
          && (origin == Origin.CREDENTIAL || !prose || isGivenAsValue(text, start, end))
          && !isJoined(text, start, end)
          && placeOf(text, start, end) != Place.PATH;
    }
    if (origin != Origin.TYPED || (unmistakable && !likeName)) {
      return true;
    }
    Place place = placeOf(text, start, end);
    return place == Place.TEXT
        || (place == Place.QUERY && value.chars().anyMatch(Character::isLetter));
  }

  /** Whether a common word is all that follows a label, as in "Password: welcome". */
  private static boolean isGivenAsValue(String text, int start, int end) {
    return BEFORE_VALUE.matcher(text).region(Math.max(0, start - 2), start).find()
        && AFTER_VALUE.matcher(text).region(end, text.length()).lookingAt()
        && placeOf(text, start, end) == Place.TEXT;
  }

  private enum Place {
    TEXT,
    /** A file's path, or a URL up to its query. */
    PATH,
    QUERY
  }

  private static Place placeOf(String text, int start, int end) {
    int first = start;
    while (first > Math.max(0, start - LONGEST_PATH) && !endsPath(text.charAt(first - 1))) {
      first--;
    }
    int last = end;
    while (last < Math.min(text.length(), end + LONGEST_PATH) && !endsPath(text.charAt(last))) {
      last++;
    }
    String before = text.substring(first, start);
    boolean isLogin = text.startsWith("@", end);
    if (isLogin || !PATH.matcher(before + "_" + text.substring(end, last)).find()) {
      return Place.TEXT;
    }
    return before.contains("?") || before.contains("#") ? Place.QUERY : Place.PATH;
  }

  private static boolean endsPath(char c) {
    return Character.isWhitespace(c) || "\"'<>".indexOf(c) >= 0;
  }

  /** Whether the match is a part of a longer word or name, such as {@code wrong-password}. */
  private static boolean isJoined(String text, int start, int end) {
    return !isWholeWord(text, start, end)
        || Stream.of("-", "_")
            .anyMatch(joint -> text.startsWith(joint, start - 1) || text.startsWith(joint, end));
  }

  private static boolean isWholeWord(String text, int start, int end) {
    return (start == 0 || !continuesWord(text.charAt(start - 1)))
        && (end == text.length() || !continuesWord(text.charAt(end)));
  }

  /** Only ASCII does, since Chinese and Japanese put no space before a PIN. */
  private static boolean continuesWord(char c) {
    return c < 128 && Character.isLetterOrDigit(c);
  }
}
