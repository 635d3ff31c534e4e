package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.remote.BuildInstall;
import dev.devicedrive.device.webdriver.app.AndroidControls;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.session.crash.Departure;
import dev.devicedrive.session.crash.SystemScreens;
import dev.devicedrive.session.execute.AlertButtons;
import dev.devicedrive.session.execute.BackNavigation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The server's own words and patterns, so that exported code decides as the server does. */
final class SharedConstants {
  /** What a page's field holds; null for any other element. */
  private static final String VALUE_SCRIPT =
      "const e = arguments[0]; return e.selectedOptions ? Array.from(e.selectedOptions, (it) => it.text).join(', ')"
          + " : e.isContentEditable ? e.innerText.trim() : e.matches('input, textarea') ? e.value : null";

  private static final String SHOWS_PLACEHOLDER =
      "@showing-hint='true' or not(@showing-hint) and (@text=@hint or @value=@placeholderValue or not(@text | @value))";

  private SharedConstants() {}

  /** The constants as literals of the language, by their names in the templates. */
  static Map<String, String> in(Syntax syntax) {
    Map<String, String> literals = new HashMap<>();
    Map.of(
            "yesLabels", AlertButtons.YES,
            "noLabels", AlertButtons.NO,
            "closingLabels", AlertButtons.CLOSING,
            "yesIds", AlertButtons.YES_IDS,
            "noIds", AlertButtons.NO_IDS,
            "backIds", new TreeSet<>(BackNavigation.IDS),
            "backLabels", new TreeSet<>(BackNavigation.LABELS))
        .forEach((name, words) -> literals.put(name, syntax.json(Json.tree(words))));
    Map.of(
            "appId",
            AppLaunch.ID,
            "buildFile",
            AppLaunch.FILE_NAME,
            "fetchableBuild",
            BuildInstall.FETCHABLE,
            "shellSyntax",
            AndroidControls.SHELL_SYNTAX,
            "insideWord",
            TextMatch.INSIDE_WORD,
            "labelJoints",
            Labels.JOINTS,
            "homeApps",
            SystemScreens.HOME,
            "promptApps",
            SystemScreens.PROMPTS,
            "stoppingCommand",
            Departure.STOPPING_COMMAND)
        .forEach((name, pattern) -> literals.put(name, syntax.quote(withoutFlags(pattern))));
    literals.put(
        "errorButton", syntax.quote(" resource-id=.android:id/" + SystemScreens.ERROR_BUTTON));
    literals.put("stockButton", Syntax.quote(stockButton(), '"'));
    literals.put("isSeenScript", script("is-seen.js", syntax));
    literals.put("freePointScript", script("free-point.js", syntax));
    literals.put("isBlankScript", script("is-blank.js", syntax));
    literals.put("shownTextsScript", script("shown-texts.js", syntax));
    literals.put("valueScript", syntax.quote(VALUE_SCRIPT));
    literals.put("showsPlaceholder", syntax.quote(SHOWS_PLACEHOLDER));
    literals.put("typedAs", syntax.json(Json.tree(typedAs())));
    return literals;
  }

  /** A script that both languages send to the page, as one literal for each of its lines. */
  private static String script(String file, Syntax syntax) {
    return Exporter.resource(file)
        .lines()
        .filter(line -> !line.startsWith("//"))
        .map(line -> syntax.quote(line + "\n"))
        .collect(Collectors.joining("\n        + "));
  }

  /** {@link TextMatch#typedAs} as a table from a regex character class to its replacement. */
  private static Map<String, String> typedAs() {
    Map<String, BitSet> byReplacement = new TreeMap<>();
    for (int c = 0; c <= Character.MAX_VALUE; c++) {
      String typed = TextMatch.typedAs((char) c);
      if (!typed.equals(Character.toString(c))) {
        byReplacement.computeIfAbsent(typed, unused -> new BitSet()).set(c);
      }
    }
    Map<String, String> table = new LinkedHashMap<>();
    byReplacement.forEach((typed, characters) -> table.put(characterClass(characters), typed));
    return table;
  }

  private static String characterClass(BitSet characters) {
    StringBuilder ranges = new StringBuilder("[");
    int first = characters.nextSetBit(0);
    while (first >= 0) {
      int last = characters.nextClearBit(first) - 1;
      ranges
          .append("\\u%04x".formatted(first))
          .append(last == first ? "" : "-\\u%04x".formatted(last));
      first = characters.nextSetBit(last + 1);
    }
    return ranges.append(']').toString();
  }

  /** An XPath predicate for the buttons that have one of Android's own ids. */
  private static String stockButton() {
    return Stream.concat(AlertButtons.YES_IDS.stream(), AlertButtons.NO_IDS.stream())
        .map(id -> "contains(@resource-id, '" + id + "')")
        .collect(Collectors.joining(" or "));
  }

  /** JavaScript has no inline flags, so the templates match these ignoring case. */
  private static String withoutFlags(Pattern pattern) {
    return pattern.pattern().replaceFirst("^\\(\\?[a-z]+\\)", "");
  }
}
