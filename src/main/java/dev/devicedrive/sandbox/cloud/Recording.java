package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.http.RejectedRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The actions of a session that a test case repeats, each with the way to find its elements. */
public final class Recording {
  private static final Pattern RECORDED =
      Pattern.compile(
          "element/[^/]+/(click|clear|value)|back|keys|actions|orientation|context|location"
              + "|touch/(longclick|perform)|appium/(settings|device/(hide_keyboard|press_keycode))");
  private static final Pattern FIND = Pattern.compile("(element/[^/]+/)?elements?|element/active");
  private static final Pattern ELEMENT_ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
  private static final int MOST_CHARS = 200_000;
  private static final int MOST_ELEMENTS = 500;

  /**
   * A command, with the command that found each element id in it.
   *
   * @param index for a command that finds several elements, which of them is meant
   */
  public record Command(
      String method, String path, String body, int index, Map<String, Command> elements) {}

  /** An action, and the pause that came before it. */
  public record Step(Duration pause, Command command) {
    /** Settings shape the source for later steps, but are no step that a person would list. */
    public boolean isSetting() {
      return command.path().equals("appium/settings");
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Command> found = new LinkedHashMap<>();
  private Instant last;
  private long chars;

  Recording(Instant start) {
    this.last = start;
  }

  /** Notes a command that succeeded with this value. Its path is what follows the session id. */
  public synchronized void note(
      Instant at, String method, String path, JsonNode body, @Nullable Object value) {
    if (chars > MOST_CHARS) {
      return;
    }
    if (value != null && FIND.matcher(path).matches()) {
      List<String> ids = Json.tree(value).findValuesAsString("ELEMENT");
      for (int index = 0; index < ids.size(); index++) {
        Command find = command(method, path, body, index);
        found.remove(ids.get(index));
        found.put(ids.get(index), find);
      }
      while (found.size() > MOST_ELEMENTS) {
        found.remove(found.keySet().iterator().next());
      }
    } else if (method.equals("POST") && RECORDED.matcher(path).matches()) {
      Duration pause = Duration.between(last, at);
      Command action = command(method, path, body, 0);
      steps.add(new Step(pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE, action));
      chars += action.path().length() + action.body().length();
      last = at;
    }
  }

  /** Fails for a session that did more than is kept. */
  public synchronized List<Step> steps() {
    if (chars > MOST_CHARS) {
      throw new RejectedRequest(
          400, "The session is too long for the sandbox to keep as a test case");
    }
    return List.copyOf(steps);
  }

  private Command command(String method, String path, JsonNode body, int index) {
    String text = Json.compact(body);
    Map<String, Command> elements = new HashMap<>();
    ELEMENT_ID
        .matcher(path + " " + text)
        .results()
        .map(MatchResult::group)
        .forEach(
            id -> Optional.ofNullable(found.get(id)).ifPresent(find -> elements.put(id, find)));
    return new Command(method, path, text, index, Map.copyOf(elements));
  }
}
