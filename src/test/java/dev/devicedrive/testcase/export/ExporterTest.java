package dev.devicedrive.testcase.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.testcase.export.Exporter.Format;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExporterTest {
  private static final String TAP = "{'action':'tap','target':'Add','near':'Tent'}";

  @Test
  void stepsReadAsATesterWouldWriteThem() {
    TestCase test = test("buy", "{}", TAP, "{'action':'type','target':'PIN','secret':'PIN'}");

    assertThat(Exporter.export(test, Format.JAVA, Map.of()))
        .contains(
            "tap(named(\"Add\").near(\"Tent\"));",
            "type(field(named(\"PIN\")), env(\"DEVICE_DRIVE_SECRET_PIN\"));");
    assertThat(Exporter.export(test, Format.WEBDRIVERIO, Map.of()))
        .contains("  await tap({ name: 'Add', near: 'Tent' });\n");
  }

  @Test
  void aSecretInAUrlComesFromTheEnvironment() {
    String open = "{'action':'openUrl','text':'shop://in?token=${DEVICE_DRIVE_SECRET_TOKEN}'}";

    assertThat(Exporter.export(test("open", "{}", open), Format.JAVA, Map.of()))
        .contains("openUrl(\"shop://in?token=\" + env(\"DEVICE_DRIVE_SECRET_TOKEN\"));");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void onlyAWaitStepSleepsAndUnusedHelpersAreLeftOut(Format format) {
    assertThat(Exporter.export(test("buy", "{}", TAP), format, Map.of()))
        .doesNotContain("sleep", "pause(", "longPress", "ScreenOrientation");
    assertThat(
            Exporter.export(
                test("buy", "{}", "{'action':'wait','durationMs':70}"), format, Map.of()))
        .contains("pause(70)");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void everyStepThatCannotBeExportedIsNamed(Format format) {
    TestCase test =
        test(
            "buy",
            "{'browserName':'chrome'}",
            TAP,
            "{'action':'goTo','text':'Cart'}",
            "{'action':'measureScroll'}",
            "{'action':'context','text':'WEBVIEW'}",
            "{'action':'raw','path':'/title'}",
            "{'action':'tap','x':1,'y':2}",
            "{'action':'launchApp','text':'a.b'}",
            "{'action':'key','text':'home'}");

    assertThatThrownBy(() -> Exporter.export(test, format, Map.of()))
        .isInstanceOf(Failure.class)
        .hasMessageNotContaining("step 1 ")
        .hasMessageContainingAll(
            "step 2 (line 12), goTo",
            "measureScroll",
            "context",
            "raw",
            "step 6 (line 16), tap",
            "launchApp",
            "key");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void anIosPageRefusesTouchesAndAButtonThatNoDialogHas(Format format) {
    TestCase test =
        test(
            "page",
            "{'platformName':'iOS','browserName':'safari'}",
            "{'action':'alert','text':'Cancel'}",
            "{'action':'alert','text':'Delete'}",
            "{'action':'longPress','target':'Add'}");

    assertThatThrownBy(() -> Exporter.export(test, format, Map.of()))
        .hasMessageNotContaining("step 1 ")
        .hasMessageContainingAll("only OK and Cancel", "step 3 (line 13), longPress");
  }

  @Test
  void aStartKeepsDataUnlessTheTestSaysOtherwise() {
    assertThat(script("{'app':'shop.apk'}"))
        .contains("'appium:noReset': true", "'appium:forceAppLaunch': true", "installApp");
    assertThat(script("{'browserName':'chrome'}")).contains("androidKeepAppDataDir: true");
    assertThat(script("{'udid':'chrome-phone'}")).doesNotContain("noReset", "updateSettings");
    for (String start :
        List.of("{'reset':true}", "{'capabilities':{'appium:options':{'noReset':false}}}")) {
      assertThat(script(start))
          .contains("'appium:noReset': false")
          .doesNotContain("forceAppLaunch", "installApp");
    }
  }

  private static String script(String start) {
    return Exporter.export(test("start", start, TAP), Format.WEBDRIVERIO, Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "shop/sign-in,ShopSignInTest",
    "2fa,Saved2faTest",
    "購入,SavedTest",
    "test,SavedTest",
    "café {x},CafeXTest"
  })
  void anyNameMakesAClassName(String name, String className) {
    assertThat(Exporter.export(test(name, "{}", TAP), Format.JAVA, Map.of()))
        .contains("class " + className + " {");
  }

  @Test
  void javaReadsEveryCharacterBackAsItWas(@TempDir Path folder) throws Exception {
    String text =
        IntStream.concat(
                    IntStream.range(0, 0x300),
                    IntStream.of(0x2028, 0x202e, 0xd800, 0x20, 0x1f600, 0xe0001))
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
            + "\\u0022 \\\\u000a \\";
    Path source =
        Files.writeString(
            folder.resolve("Text.java"),
            "public interface Text { String VALUE = " + new Syntax.Java().quote(text) + "; }");

    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-encoding", "UTF-8", source.toString()))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      assertThat(loader.loadClass("Text").getField("VALUE").get(null)).isEqualTo(text);
    }
  }

  @Test
  void aRefusedTestPrintsNoCode(@TempDir Path scratch) {
    Launch product = ServerProcess.in(scratch);
    Fixtures.write(
        product.workspace().resolve(".kobiton/tests/route.json"),
        "{\"formatVersion\":1,\"start\":{},\n\"steps\":[{\"action\":\"goTo\",\"text\":\"Cart\"}]}");

    Finished export = product.runInProcess("export", "route", "--format", "java");

    assertThat(export.exitCode()).isEqualTo(2);
    assertThat(export.stdout()).isEmpty();
    assertThat(export.stderr()).contains("UNSUPPORTED", "step 1 (line 2), goTo");
  }

  private static TestCase test(String name, String start, String... steps) {
    List<TestStep> parsed = new ArrayList<>();
    for (String json : steps) {
      int number = parsed.size() + 1;
      StepTemplate step =
          StepTemplate.parse(
              Json.MAPPER.readTree(json.replace('\'', '"')), StepTemplate.Source.FORMAT_1);
      parsed.add(
          new TestStep(
              number,
              10 + number,
              step,
              step.outline(),
              Optional.empty(),
              Optional.empty(),
              Optional.empty(),
              Optional.empty()));
    }
    return new TestCase(
        name,
        Path.of("test.json"),
        "",
        Json.MAPPER.readTree(start.replace('\'', '"')).asObject(),
        parsed,
        Map.of(),
        StepTemplate.Source.FORMAT_1,
        List.of());
  }
}
