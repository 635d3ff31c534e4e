package dev.devicedrive.plugin;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/**
 * Finds names in a text that the product does not have. Tools, arguments and actions come from
 * {@code tools/list}. Reply fields and settings have no list, so they must be spelt in the
 * product's code, outside its comments.
 */
final class Names {
  /** Names in our texts that belong to other programs, to conventions or to a Java API. */
  private static final Set<String> FOREIGN =
      Set.of(
          "getLogs",
          "failNext",
          "workspaceFolder",
          "enableMultiWindows",
          "xcodeOrgId",
          "chromedriverExecutable",
          "expectVisible",
          "TEST_PLATFORM",
          "TEST_UDID",
          "TEST_APP",
          "TOOL_REPOSITORY",
          "TEST_VAR_",
          "TEST_CHROME_FLAGS",
          "HTTPS_PROXY",
          "HTTP_PROXY");

  private static final Set<String> GESTURE_PARTS = Set.of("press", "moveTo", "release");
  private static final String SANDBOX = "DEVICE_DRIVE_SANDBOX_";
  private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w*+");
  private static final Pattern CODE_SPAN = Pattern.compile("`([a-z]+|[A-Z]+)`");
  private static final Pattern CALL = Pattern.compile("(?:`|(?m)^ *)([a-z]\\w+)`? `?(?=\\{\")");
  private static final Pattern ACTION = Pattern.compile("\"action\": ?\"(\\w+)\"");
  private static final Pattern STEP = Pattern.compile("\\{\\s*\"action\":");
  private static final Pattern JAVA =
      Pattern.compile(
          "(?s)//[^\\n]*+|/\\*.*?\\*/|\"\"\".*?\"\"\"|'\\\\?.'|\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:::)?\\w++\\(?");

  private final Map<String, JsonNode> arguments = new HashMap<>();
  private final Set<String> actions = new HashSet<>();
  private final Set<String> published = new HashSet<>();
  private final Set<String> quotedInCode = new HashSet<>(FOREIGN);
  private final Set<String> inCode = new HashSet<>();

  Names(JsonNode tools) {
    for (JsonNode tool : tools) {
      JsonNode schema = tool.at("/inputSchema/properties");
      arguments.put(tool.path("name").asString(), schema);
      published.addAll(schema.propertyNames());
    }
    stepFields().at("/action/enum").forEach(action -> actions.add(action.asString()));
    Stream.of(arguments.keySet(), actions, stepFields().propertyNames()).forEach(published::addAll);
    Stream.of(ErrorCode.values()).map(Enum::name).forEach(published::add);
    Pages.under(
            "src/main", "scripts", "hooks/scripts", "hooks/claude.json", "mvnw", ".ci", ".mcp.json")
        .forEach(this::learn);
  }

  Set<String> tools() {
    return arguments.keySet();
  }

  Set<String> actions() {
    return actions;
  }

  List<String> unknownIn(String page) {
    String text = page.replaceAll("https?://[^\\s)`\"]+", "");
    List<String> unknown = new ArrayList<>();
    // Code in another language has names of its own.
    String ours = text.replaceAll("(?s)```(java|js|javascript|toml|xml|yaml)\\n.*?```", "");
    matches(WORD, ours).map(MatchResult::group).filter(this::isUnknownName).forEach(unknown::add);
    matches(CODE_SPAN, ours)
        .map(span -> span.group(1))
        .filter(this::isMisspelt)
        .forEach(unknown::add);
    matches(CALL, ours)
        .forEach(call -> unknown.addAll(inCall(call.group(1), objectAt(ours, call.end()))));
    matches(STEP, ours).forEach(step -> unknown.addAll(inStep(objectAt(ours, step.start()))));
    matches(ACTION, ours)
        .map(action -> action.group(1))
        .filter(action -> !actions.contains(action) && !GESTURE_PARTS.contains(action))
        .forEach(unknown::add);
    return unknown.stream().distinct().toList();
  }

  /** Only a word with a name's shape is judged: camelCase, or capitals with an underscore. */
  private boolean isUnknownName(String word) {
    if (published.contains(word) || quotedInCode.contains(word)) {
      return false;
    }
    if (word.startsWith("DEVICE_DRIVE_")) {
      return !word.equals("DEVICE_DRIVE_")
          && !word.startsWith(Settings.SECRET_PREFIX)
          && !(word.startsWith(SANDBOX) && quotedInCode.contains(word.substring(SANDBOX.length())));
    }
    if (word.matches("[A-Z]+(_[A-Z]+)+")) {
      return true;
    }
    return word.matches("(?!macOS)[a-z]{2,}[A-Z][A-Za-z]*")
        && (isLikeATool(word) || !inCode.contains(word));
  }

  private boolean isLikeATool(String word) {
    String verb = word.replaceFirst("[A-Z].*", "");
    return tools().stream().anyMatch(tool -> tool.matches(verb + "[A-Z].*"))
        && Spelling.similarity(word, Spelling.nearest(word, tools())) > 0.5;
  }

  /** A plain word in code type may be anything, so it is judged only when it is nearly a name. */
  private boolean isMisspelt(String word) {
    return !published.contains(word)
        && !quotedInCode.contains(word)
        && !inCode.contains(word)
        && published.stream().anyMatch(name -> Spelling.similarity(word, name) >= 0.7);
  }

  private List<String> inCall(String tool, JsonNode given) {
    if (!arguments.containsKey(tool)) {
      return List.of(tool);
    }
    return given.propertyNames().stream()
        .filter(name -> !arguments.get(tool).has(name))
        .map(name -> tool + "." + name)
        .toList();
  }

  /** A saved test's steps also name their screens. */
  private List<String> inStep(JsonNode step) {
    return step.has("options")
        ? List.of()
        : step.propertyNames().stream()
            .filter(name -> !stepFields().has(name) && !Set.of("screen", "then").contains(name))
            .map(name -> "step." + name)
            .toList();
  }

  private JsonNode stepFields() {
    return arguments.get("act").at("/steps/items/properties");
  }

  /** The object that starts here, or a stand-in that is reported if it is not JSON. */
  private static JsonNode objectAt(String text, int start) {
    String json = text.substring(start).replaceAll(", ?…", "").replaceAll(": ?…", ":0");
    try (JsonParser parser = Json.MAPPER.createParser(json)) {
      return parser.readValueAsTree();
    } catch (JacksonException e) {
      return Json.object().put("(not JSON)", true);
    }
  }

  private void learn(Path file) {
    String text = Pages.read(file);
    if (!file.toString().endsWith(".java")) {
      matches(WORD, text).forEach(word -> quotedInCode.add(word.group()));
      return;
    }
    matches(JAVA, text).map(MatchResult::group).forEach(this::learnToken);
  }

  /** A record's field or an enum's constant may reach a reply. A method's name never does. */
  private void learnToken(String token) {
    if (token.startsWith("\"")) {
      matches(WORD, token).map(MatchResult::group).forEach(quotedInCode::add);
    } else if (token.matches("[A-Z_]+\\(?")) {
      String constant = token.replace("(", "").toLowerCase(Locale.ROOT);
      inCode.add(
          Pattern.compile("_(.)")
              .matcher(constant)
              .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT)));
    } else if (token.matches("\\w+")) {
      inCode.add(token);
    }
  }

  private static Stream<MatchResult> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results();
  }
}
