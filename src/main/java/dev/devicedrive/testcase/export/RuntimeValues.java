package dev.devicedrive.testcase.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.Variables;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks the places in a text where exported code puts a value when it runs. A marked text can go
 * through the same code as any other, and {@link Syntax} writes it as a concatenation.
 */
final class RuntimeValues implements StepTemplate.Values {
  // Unicode keeps these for a program's own use, so no text has them.
  private static final char VALUE = '\uFDD0';
  private static final char IN_PATTERN = '\uFDD1';
  private static final char END = '\uFDD2';

  private static final Pattern MARK =
      Pattern.compile("([" + VALUE + IN_PATTERN + "])((?:[0-9a-f]{2})++)" + END);

  /** The mark for a variable, or for a secret by its environment variable's name. */
  static String mark(String name) {
    return VALUE + HexFormat.of().formatHex(name.getBytes(UTF_8)) + END;
  }

  static boolean anyIn(String text) {
    return MARK.matcher(text).find();
  }

  /** Whether the text is blank if its values are. */
  static boolean mayBeEmpty(String text) {
    return anyIn(text) && without(text, "").isBlank();
  }

  /** The text's literal parts and the calls that give its values, in order. */
  static List<String> pieces(String text, UnaryOperator<String> quote) {
    List<String> pieces = new ArrayList<>();
    Matcher mark = MARK.matcher(text);
    int from = 0;
    while (mark.find()) {
      String name = new String(HexFormat.of().parseHex(mark.group(2)), UTF_8);
      String value = (Variables.isSecret(name) ? "env(" : "variable(") + quote.apply(name) + ")";
      pieces.add(quote.apply(text.substring(from, mark.start())));
      pieces.add(mark.group(1).charAt(0) == IN_PATTERN ? "literal(" + value + ")" : value);
      from = mark.end();
    }
    pieces.add(quote.apply(text.substring(from)));
    if (pieces.size() > 1) {
      pieces.removeIf(quote.apply("")::equals);
    }
    return pieces;
  }

  /** The text with a stand-in for each value. */
  static String without(String text, String standIn) {
    return MARK.matcher(text).replaceAll(Matcher.quoteReplacement(standIn));
  }

  @Override
  public String secret(String name) {
    return mark(name);
  }

  @Override
  public String inPattern(String value) {
    return "(?:" + value.replace(VALUE, IN_PATTERN) + ")";
  }
}
