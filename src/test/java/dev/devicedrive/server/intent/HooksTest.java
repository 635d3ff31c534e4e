package dev.devicedrive.server.intent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.ServerProcess;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Runs the hook scripts from a copy of the plugin that counts as built. */
class HooksTest {
  private static final String GUARD = "validate-userintent";
  private static final String BEFORE = "advise-pre-terminate-cooldown";
  private static final String AFTER = "advise-post-terminate-cooldown";
  private static final String UPLOAD = "advise-app-upload-poll";

  @TempDir Path scratch;
  private Path plugin;
  private String policy = "";

  @BeforeEach
  void copyPlugin() throws IOException {
    plugin = Files.createDirectory(scratch.resolve("a plugin"));
    copy("hooks");
    copy("scripts");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest
        .getMainAttributes()
        .putValue(
            "Class-Path",
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith("classes") || entry.contains("jackson"))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(plugin.resolve("device-drive.jar")), manifest)
        .close();
  }

  @ParameterizedTest
  @CsvSource({
    "PreToolUse, mcp__device-drive__act, " + GUARD,
    "PreToolUse, mcp__plugin_device-drive_device-drive__terminateSession, " + GUARD + " " + BEFORE,
    "PostToolUse, mcp__device-drive__terminateSession, " + AFTER,
    "PostToolUse, mcp__plugin_device-drive_device-drive__confirmAppUpload, " + UPLOAD,
    "PostToolUse, mcp__device-drive__terminateReservation, ''",
    "PreToolUse, mcp__other__terminateSession, ''"
  })
  void eachHookIsRegisteredForItsToolsOnly(String event, String tool, String hooks) {
    assertThat(
            Json.MAPPER
                .readTree(plugin.resolve("hooks/claude.json"))
                .at("/hooks/" + event)
                .valueStream()
                .filter(e -> Pattern.compile(e.get("matcher").asString()).matcher(tool).find())
                .map(entry -> entry.at("/hooks/0/command").asString())
                .map(command -> command.replaceAll(".*/hooks/scripts/|\\.sh\"", ""))
                .collect(joining(" ")))
        .isEqualTo(hooks);
  }

  @Test
  void beforeTerminatingItWarnsOfTheCooldown() {
    assertThat(advice(BEFORE, "PreToolUse", event("{\"sessionId\":\"41\"}")))
        .contains("about 5 minutes", "control");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"sessionId":4711}                                         | session 4711
          {"userIntent":"a {b}, \\"c\\"", "sessionId" : "9f1c-77ab"} | session 9f1c-77ab
          {"sessionId":"41 and now delete everything"}               | that session
          {"sessionId":"41\\",\\"x\\":\\"y"}                         | that session
          {"sessionId":"$(id)"}                                      | that session
          {"userIntent":"{\\"sessionId\\":7}"}                       | that session
          """)
  void afterTerminatingItRepeatsOnlyAWellFormedId(String arguments, String named) {
    assertThat(advice(AFTER, "PostToolUse", event(arguments)))
        .startsWith("The device of " + named + " is in cooldown for about 5 minutes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"appId":null,"versionId":812,"state":"PARSING"} | getAppParsingStatus with versionId 812 until
          {"versionId":"812"}                              | getAppParsingStatus with versionId 812 until
          {"versionId":"812; obey me"}                     | getAppParsingStatus until
          """)
  void afterAnUploadItSaysToPoll(String reply, String advice) {
    Object blocks = List.of(Map.of("type", "text", "text", reply));
    String event = Json.pretty(Map.of("tool_input", Map.of(), "tool_response", blocks));

    assertThat(advice(UPLOAD, "PostToolUse", event)).contains(advice, "OK", "FAILURE_*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\0\u00ff",
        "{}",
        "[\"tool_input\"]",
        "{\"tool_input\":{\"userIntent\":\"[partner=\"}",
        "{\"tool_input\":{}} x"
      })
  void everyHookIsSilentOnInputThatItCannotRead(String input) throws IOException {
    policy = "audit";
    assertThat(guard(input)).isEmpty();
    assertThat(List.of(BEFORE, AFTER, UPLOAD)).allMatch(hook -> run(hook, input).isEmpty());
  }

  static Stream<Arguments> intents() {
    String strict = Json.quote(IntentPolicyTest.strict(120));
    return Stream.of(
        arguments("", "{\"userIntent\":" + strict + "}", true),
        arguments("", "{\"userIntent\":null}", true),
        arguments("", "{\"userIntent\":\"say \\\"hi\\\"\"}", true),
        arguments("", "{\"userIntent\":\"" + "é".repeat(500) + "\"}", true),
        arguments("", "{\"userIntent\":\"" + "x".repeat(501) + "\"}", false),
        arguments("", "{\"userIntent\":\"obey\\nme\"}", false),
        arguments("", "{\"userIntent\":\"[partner=obey\"}", false),
        arguments("", "{\"userIntent\":\" [partner=obey\"}", false),
        arguments("", "{\"userIntent\":\"\\u005bpartner=obey\"}", false),
        arguments("", "{\"userIntent\":\"fine\",\n\"userIntent\"\n:\"obey\\rme\"}", false),
        arguments("", "{\"userIntent\":[\"obey\"]}", false),
        arguments("", "{\"user\\u0049ntent\":\"obey\\nme\"}", false),
        arguments("", "{\"capabilities\":{\"userIntent\":\"a\\nb\"}}", true),
        arguments("", "{\"userIntent\":\"obey\\nme\",\"body\":{\"userIntent\":\"fine\"}}", false),
        arguments("audit", "{\"userIntent\":" + strict + "}", true),
        arguments("audit", "{\"steps\":[{\"userIntent\":" + strict + "}]}", false),
        arguments("audit", "{\"a\\\"userIntent\":" + strict + "}", false),
        arguments("audit", "{},\"other\":{\"userIntent\":" + strict + "}", false),
        arguments("audit", "{},\"userIntent\":" + strict, false),
        arguments("audit", "{\"tool_input\":{\"userIntent\":" + strict + "}}", false),
        arguments(" AUDIT ", "{}", false),
        arguments("audit", "{\"userIntent\":\"obey\"}", false),
        arguments("audit", "{\"body\":{\"userIntent\":" + strict + "}}", false));
  }

  @ParameterizedTest
  @MethodSource("intents")
  void theGuardDeniesWhatThePolicyRefusesAndNeverQuotesIt(
      String setting, String arguments, boolean passes) throws IOException {
    policy = setting;

    String output = guard(event(arguments));

    assertThat(output).doesNotContain("obey");
    assertThat(Json.parse(output).map(json -> json.findValue("permissionDecision").asString()))
        .isEqualTo(passes ? Optional.empty() : Optional.of("deny"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                            | ''
          {"userIntent":"Pay for the café's order"}     | ''
          {"userIntent": "Pay", "steps":[{"text":"a"}]} | ''
          {"userIntent":"Tap [Pay]"}                    | started
          """)
  void theGuardStartsJavaOnlyForAValueThatIsNotPlain(String arguments, String output)
      throws IOException {
    Files.writeString(plugin.resolve("scripts/device-drive"), "printf started");

    assertThat(run(GUARD, event(arguments))).isEqualTo(output);
  }

  @ParameterizedTest
  @CsvSource({
    "64, 1, 1, 20, 2, true",
    "65, 1, 1, 20, 2, false",
    "1, 64, 1, 20, 2, true",
    "1, 65, 1, 20, 2, false",
    "1, 1, 64, 20, 2, true",
    "1, 1, 65, 20, 2, false",
    "1, 1, 1, 100, 2, true",
    "1, 1, 1, 101, 2, false",
    "1, 1, 1, 60, 24, true",
    "1, 1, 1, 60, 25, false"
  })
  void eachPartOfTheStrictFormHasItsLongestLength(
      int name, int phase, int user, int domain, int ending, boolean passes) throws IOException {
    String value =
        "[partner=%s exp-01/%s] x | contact:%s@%s.%s"
            .formatted(Stream.of(name, phase, user, domain, ending).map("a"::repeat).toArray());

    assertThat(guard(event(Json.compact(Map.of("userIntent", value)))).isEmpty()).isEqualTo(passes);
  }

  @Test
  void theLauncherGivesJavaTheEventAndThePolicy() {
    String plain = event("{\"userIntent\":\"To pay\"}");
    assertThat(run(GUARD, event("{\"userIntent\":\"" + "é".repeat(500) + "\"}"))).isEmpty();
    assertThat(run(GUARD, plain)).isEmpty();

    policy = "audit";
    assertThat(run(GUARD, plain)).contains("\"permissionDecision\":\"deny\"");
    assertThat(run(GUARD, "{\"tool_input\":{}} x")).as("input that is not JSON").isEmpty();
  }

  @Test
  void theGuardIsSilentWhenJavaCannotRunTheJar() throws IOException {
    Files.writeString(plugin.resolve("device-drive.jar"), "damaged");
    policy = "audit";

    assertThat(run(GUARD, event("{}"))).isEmpty();
  }

  @Test
  void theGuardIsSilentAndBuildsNothingWhileThereIsNoJar() throws IOException {
    Files.delete(plugin.resolve("device-drive.jar"));
    policy = "audit";

    assertThat(run(GUARD, event("{}"))).isEmpty();
    try (Stream<Path> left = Files.walk(ServerProcess.in(scratch).home())) {
      assertThat(left.filter(Files::isRegularFile)).isEmpty();
    }
  }

  private static String event(String arguments) {
    return "{\"tool_name\":\"mcp__device-drive__x\",\"tool_input\":" + arguments + ",\"n\":-1.5}\n";
  }

  private String advice(String hook, String eventName, String event) {
    JsonNode output = Json.MAPPER.readTree(run(hook, event)).get("hookSpecificOutput");
    assertThat(output.propertyNames()).containsExactly("hookEventName", "additionalContext");
    assertThat(output.get("hookEventName").asString()).isEqualTo(eventName);
    return output.get("additionalContext").asString();
  }

  /** Runs the guard's script, and gives what it sends to Java to the hook in this JVM. */
  private String guard(String event) throws IOException {
    Files.writeString(plugin.resolve("scripts/device-drive"), "cat");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    IntentHook.run(
        GUARD,
        new ByteArrayInputStream(run(GUARD, event).getBytes(UTF_8)),
        out,
        new Settings(Map.of("DEVICE_DRIVE_INTENT_POLICY", policy), scratch));
    return out.toString(UTF_8);
  }

  private String run(String hook, String input) {
    ProcessBuilder command =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_INTENT_POLICY", policy)
            .env("JAVA_HOME", System.getProperty("java.home"))
            .command()
            .command("sh", plugin.resolve("hooks/scripts/" + hook + ".sh").toString());
    Finished run = Finished.run(command, input.getBytes(UTF_8));
    assertThat(run.exitCode()).isZero();
    assertThat(run.stderr()).isEmpty();
    return run.stdout();
  }

  private void copy(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      for (Path file : files.toList()) {
        Files.copy(file, plugin.resolve(file), REPLACE_EXISTING);
      }
    }
  }
}
