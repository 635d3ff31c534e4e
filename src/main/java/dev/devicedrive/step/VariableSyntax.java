package dev.devicedrive.step;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a text names variables. <code>${NAME}</code> stands for a value. In front of the brace each
 * pair of dollar signs stands for one, so <code>$${NAME}</code> is the text <code>${NAME}</code>,
 * and <code>$$${NAME}</code> is a dollar sign and the value.
 */
public final class VariableSyntax {
  private static final Pattern BRACES = Pattern.compile("(?<!\\$)(\\$++)\\{([^${}]++)}");

  private VariableSyntax() {}

  public static String placeholder(String name) {
    return "${" + name + "}";
  }

  public static List<String> namesIn(String template) {
    return BRACES
        .matcher(template)
        .results()
        .filter(VariableSyntax::isVariable)
        .map(found -> found.group(2))
        .toList();
  }

  /** Whether the template has a variable, and no text of its own. */
  public static boolean isOnlyVariables(String template) {
    return !template.isEmpty() && fill(template, name -> "").isEmpty();
  }

  /** The text that a template stands for. It is read once, so a value is never expanded. */
  public static String fill(String template, UnaryOperator<String> valueOf) {
    return replace(
        template,
        found ->
            "$".repeat(found.group(1).length() / 2)
                + (isVariable(found) ? valueOf.apply(found.group(2)) : "{" + found.group(2) + "}"));
  }

  /** The template that stands for this very text. */
  public static String escape(String text) {
    return escapeUnless(text, name -> false);
  }

  /** The template in which only the names that pass the test are variables. */
  public static String escapeUnless(String text, Predicate<String> isDefined) {
    return replace(
        text,
        found -> isDefined.test(found.group(2)) ? found.group() : found.group(1) + found.group());
  }

  /** The template for a text that has variables in it, and knows no way to write a literal one. */
  public static String escapeDollars(String text, Predicate<String> isName) {
    return replace(
        text,
        found ->
            isName.test(found.group(2))
                ? found.group(1).substring(1) + found.group()
                : found.group());
  }

  /** The template for this text, followed by a variable. */
  public static String textThenVariable(String text, String name) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '$') {
      end--;
    }
    return escape(text) + text.substring(end) + placeholder(name);
  }

  private static boolean isVariable(MatchResult found) {
    return found.group(1).length() % 2 == 1;
  }

  private static String replace(String text, Function<MatchResult, String> replacement) {
    return BRACES
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found)));
  }
}
