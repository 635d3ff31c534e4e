package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One key of a keyboard, pressed while any number of modifiers are held.
 *
 * @param name the key's own name or character
 * @param character WebDriver's character for the key
 * @param androidCode empty where Android's keyboard has no such key
 */
public record Chord(
    List<Modifier> modifiers, String name, String character, OptionalInt androidCode)
    implements Keystroke {
  private static final Pattern PARTS = Pattern.compile("((?:[a-z]+ ?\\+ ?){0,8})(\\S|[a-z_ ]+)");

  /** Android numbers the keys of each run in order, from the code that goes with it. */
  private static final Map<String, Integer> ANDROID_RUNS =
      Map.of(
          "0123456789", 7, "abcdefghijklmnopqrstuvwxyz", 29, ",.", 55, "`-=[]\\;'/@", 68, "+", 81);

  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "control", "ctrl", "option", "alt", "cmd", "meta", "command", "meta", "esc", "escape",
          "return", "enter");

  /** A key that is held. Its Android state has the flag for either side and that for the left. */
  public enum Modifier {
    CTRL("\uE009", 0x3000),
    ALT("\uE00A", 0x12),
    SHIFT("\uE008", 0x41),
    META("\uE03D", 0x30000);

    private final String character;
    private final int androidState;

    Modifier(String character, int androidState) {
      this.character = character;
      this.androidState = androidState;
    }
  }

  /** Reads a named key, a character, or either after modifiers, in any case. */
  static Keystroke parse(String text) {
    Matcher parts = PARTS.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw unknown();
    }
    List<Modifier> held =
        Stream.of(parts.group(1).split("[ +]+", -1))
            .filter(word -> !word.isEmpty())
            .map(
                word ->
                    Spelling.constant(Modifier.class, usualName(word)).orElseThrow(Chord::unknown))
            .distinct()
            .sorted()
            .toList();
    String name = usualName(parts.group(2));
    if (name.codePointCount(0, name.length()) == 1) {
      // ctrl+A means ctrl+a, but a capital by itself is typed with Shift.
      boolean capital = held.isEmpty() && !text.equals(name);
      return new Chord(capital ? List.of(Modifier.SHIFT) : held, name, name, androidCodeOf(name));
    }
    if (name.equals("end")) {
      return new Chord(held, name, "\uE010", OptionalInt.of(123));
    }
    Key key = Spelling.constant(Key.class, name).orElseThrow(Chord::unknown);
    if (held.isEmpty()) {
      return key;
    }
    if (key == Key.HOME) { // With a modifier it is the keyboard's Home, and not the phone's.
      return new Chord(held, name, "\uE011", OptionalInt.of(122));
    }
    String character =
        key.character()
            .orElseThrow(
                () ->
                    Failure.badInput(
                        key.word() + " is a button of the phone, and takes no modifier.",
                        "Press it by itself."));
    return new Chord(held, key.word(), character, OptionalInt.of(key.androidCode()));
  }

  @Override
  public String word() {
    return modifiers.stream().map(held -> Spelling.camel(held) + "+").collect(Collectors.joining())
        + name;
  }

  /** WebDriver's characters for all its keys, in the order in which they go down. */
  public List<String> characters() {
    return Stream.concat(modifiers.stream().map(held -> held.character), Stream.of(character))
        .toList();
  }

  /** The modifiers as the meta state of an Android key event. */
  public int androidState() {
    return modifiers.stream().mapToInt(held -> held.androidState).sum();
  }

  private static String usualName(String word) {
    return OTHER_NAMES.getOrDefault(word, word.replaceFirst("^arrow", ""));
  }

  private static OptionalInt androidCodeOf(String character) {
    return ANDROID_RUNS.entrySet().stream()
        .filter(run -> run.getKey().contains(character))
        .mapToInt(run -> run.getValue() + run.getKey().indexOf(character))
        .findFirst();
  }

  /** The text is not repeated, since it may be a password that was meant for {@code type}. */
  private static Failure unknown() {
    return Failure.badInput(
        "\"text\" must be one character or one of %s, end; ctrl+, alt+, shift+ or meta+ may come first."
            .formatted(Stream.of(Key.values()).map(Key::word).collect(Collectors.joining(", "))),
        "Write it like enter or ctrl+a. For words, use type.");
  }
}
