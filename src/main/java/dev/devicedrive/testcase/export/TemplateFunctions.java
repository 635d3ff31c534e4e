package dev.devicedrive.testcase.export;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A template's functions, of which an export keeps only those that it calls. Each begins after a
 * line {@code @@ name}.
 */
final class TemplateFunctions {
  private static final Pattern HEADER = Pattern.compile("(?m)^@@ ");
  private static final Pattern CALL = Pattern.compile("(?<!\\w|[^.]\\.)(\\w+)\\(|this::(\\w+)");
  private static final Pattern LITERAL =
      Pattern.compile(
          "\"[^\"\\\\\n]*+(?:\\\\.[^\"\\\\\n]*+)*+\"|'[^'\\\\\n]*+(?:\\\\.[^'\\\\\n]*+)*+'");
  private static final Pattern IMPORT = Pattern.compile("import [\\w. ]*?(\\w+)(;| from .*)");

  private final Map<String, String> byName = new LinkedHashMap<>();

  TemplateFunctions(String text) {
    HEADER
        .splitAsStream(text)
        .filter(block -> !block.isBlank())
        .map(block -> block.split("\n", 2))
        .forEach(block -> byName.put(block[0], block[1].stripTrailing()));
  }

  /** The functions that this code calls, directly or through others, in the template's order. */
  String calledBy(String code) {
    Set<String> used = new HashSet<>();
    collect(LITERAL.matcher(code).replaceAll(""), used);
    return byName.keySet().stream()
        .filter(used::contains)
        .map(byName::get)
        .collect(Collectors.joining("\n\n"));
  }

  /** Whether the code itself calls one of these functions. */
  static boolean calls(String code, Set<String> names) {
    return CALL.matcher(LITERAL.matcher(code).replaceAll(""))
        .results()
        .anyMatch(call -> call.group(1) != null && names.contains(call.group(1)));
  }

  static String withoutUnusedImports(String source) {
    String code =
        source
            .lines()
            .filter(line -> !line.startsWith("import "))
            .collect(Collectors.joining("\n"));
    Collection<String> words =
        Pattern.compile("\\W+").splitAsStream(code).collect(Collectors.toSet());
    return source
        .lines()
        .filter(
            line ->
                !IMPORT.matcher(line).matches()
                    || words.contains(IMPORT.matcher(line).replaceFirst("$1")))
        .collect(Collectors.joining("\n", "", "\n"))
        .stripLeading();
  }

  private void collect(String code, Set<String> used) {
    CALL.matcher(code)
        .results()
        .map(call -> call.group(call.group(1) == null ? 2 : 1))
        .forEach(
            name -> {
              if (used.add(name)) {
                collect(byName.getOrDefault(name, ""), used);
              }
            });
  }
}
