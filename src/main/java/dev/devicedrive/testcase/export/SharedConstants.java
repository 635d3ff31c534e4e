package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.remote.BuildInstall;
import dev.devicedrive.device.webdriver.app.AndroidControls;
import dev.devicedrive.session.execute.AlertButtons;
import dev.devicedrive.session.execute.BackNavigation;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The server's own words and patterns, so that exported code decides as the server does. */
final class SharedConstants {
  private SharedConstants() {}

  /** Each as a literal, by its name in the templates. */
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
        .forEach((name, words) -> literals.put(name, syntax.json(Json.tree(words), false)));
    Map.of(
            "appId", AppLaunch.ID,
            "buildFile", AppLaunch.FILE_NAME,
            "fetchableBuild", BuildInstall.FETCHABLE,
            "shellSyntax", AndroidControls.SHELL_SYNTAX)
        .forEach((name, pattern) -> literals.put(name, syntax.quote(withoutFlags(pattern))));
    literals.put("stockButton", Syntax.quote(stockButton(), '"'));
    return literals;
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
