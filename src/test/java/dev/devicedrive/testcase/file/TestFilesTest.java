package dev.devicedrive.testcase.file;

import static dev.devicedrive.testing.Fixtures.redacted;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.screen.Role;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.testing.Fixtures;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class TestFilesTest {
  private static final String TEST =
      """
      {
        "start": {"udid": "phone"},
        "steps": [
          {"action": "tap", "target": "Café", "screen": "Home"},
          {"action": "type", "target": "PIN", "secret": "PIN"}
        ]
      }
      """;

  private final TestFiles files;

  TestFilesTest(@TempDir Path folder) {
    this.files = new TestFiles(new Workspace(new Settings(Map.of(), folder), null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'formatVersion':1,'start':{'app':'shop.apk'}                                  | true
          'start':{'capabilities':{'appium:appPackage':'a.b'}}                          | true
          'start':{'app':'shop.apk','capabilities':{'noReset':true}}                    | false
          'start':{'app':'shop.apk','reset':false}                                      | false
          'formatVersion':1,'start':{'browserName':'Chrome'}                            | false
          'start':{'capabilities':{'browserName':'Safari','bundleId':'a.b'}}            | false
          'start':{'capabilities':{'appPackage':'com.android.chrome'}}                  | false
          'start':{'capabilities':{'appPackage':'com.brave.browser'}}                   | false
          'start':{'app':'shop.apk','capabilities':{'browserName':''}}                  | true
          'formatVersion':1,'start':{'udid':'phone'}                                    | false
          'formatVersion':2,'start':{'app':'shop.apk'}                                  | false
          'formatVersion':2,'start':{'app':'shop.apk','reset':'true'}                   | true
          """)
  void aFormatOneTestResetsItsOwnAppAndNeverABrowser(String head, boolean reset) {
    assertThat(startOf(head).path("reset").booleanValue()).isEqualTo(reset);
  }

  @Test
  void aFormatOneTestOfAnInstalledAppStillStartsOnARealIphone() {
    ObjectNode start =
        startOf("'start':{'udid':'00008110-001A2B3C4D5E6F70','platformName':'iOS','app':'a.b'}");
    StartRequest request = SessionPlan.forReplay(new Fields(start), "", "").request();

    Capabilities sent =
        AppLaunch.prepare(Capabilities.of(null, request), request.reset(), Path::of);

    assertThat(request.reset()).isTrue();
    assertThat(sent.is("noReset", false)).isTrue();
  }

  private ObjectNode startOf(String head) {
    String text = "{" + head + ",'steps':[{'action':'back'}]}";
    Fixtures.write(files.file("t"), text.replace('\'', '"').getBytes(UTF_8));
    return files.read("t").start();
  }

  @Test
  void readsAFileAsAnyEditorSavesIt() {
    String commented = "// Mine\n" + TEST.replace("\"PIN\"}", "\"PIN\",}, /* more soon */");
    for (byte[] bytes :
        List.of(
            ("\uFEFF" + TEST).getBytes(UTF_8),
            TEST.getBytes(UTF_16),
            ("\uFEFF" + TEST).getBytes(UTF_16LE),
            TEST.replace("\n", "\r\n").getBytes(UTF_8),
            commented.getBytes(UTF_8))) {
      Fixtures.write(files.file("t"), bytes);

      TestCase test = files.read("t");

      assertThat(test.steps().get(0).step().query().orElseThrow().text()).isEqualTo("Café");
      assertThat(test.secrets()).containsExactly("PIN");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-16BE"})
  void aFileInAnUnmarkedEncodingIsRefusedByNameAndLeftAsItIs(String encoding) {
    byte[] bytes = TEST.getBytes(Charset.forName(encoding));
    Fixtures.write(files.file("t"), bytes);

    assertThatThrownBy(() -> files.read("t"))
        .isInstanceOfSatisfying(
            Failure.class, failure -> assertThat(failure.next()).contains("Save it as UTF-8"))
        .hasMessageContaining(files.file("t") + " is not UTF-8");
    assertThatThrownBy(() -> files.write("t", redacted(TEST), false))
        .hasMessageContaining("exists already");
    assertThat(files.file("t")).hasBinaryContent(bytes);
  }

  @Test
  void aLabelMayHoldTheReplacementCharacterItself() {
    files.write("t", redacted(TEST.replace("é", "\uFFFD")), false);

    assertThat(files.read("t").steps().get(0).step().query().orElseThrow().text())
        .isEqualTo("Caf\uFFFD");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "Home"},         | "Home"}               | 5 | comma
          "tap"            | "tapp"                | 4 | "action" must be one of
          "target": "PIN"  | "targt": "PIN"        | 5 | Did you mean "target"?
          "target": "Café" | "ref": "e4"           | 4 | "ref" means nothing outside
          "secret": "PIN"  | "text": hunter2       | 5 | A text lacks its quotes.
          "Café"           | “Café”                | 4 | straight quotes
          "screen"         | "target"              | 4 | "target" is given twice
          "udid"           | "device"              | 2 | There is no "device" here
          "steps"          | "step"                | 3 | Did you mean "steps"?
          "start"          | "formatVersion": 3, a | 2 | this release reads up to 2
          ]                | ]}, {                 | 6 | This is not JSON
          """)
  void aMistakeGivesFileLineAndCause(String right, String wrong, int line, String cause) {
    Fixtures.write(files.file("t"), TEST.replace(right, wrong).replace("\n", "\r\n"));

    assertThatThrownBy(() -> files.read("t"))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith(files.file("t") + ", line " + line + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileCutShortAnywhereIsAClearFailure() {
    for (int end = 0; end < TEST.strip().length(); end++) {
      Fixtures.write(files.file("t"), TEST.substring(0, end));

      assertThatThrownBy(() -> files.read("t"))
          .isInstanceOf(Failure.class)
          .hasMessageContaining("t.json, line ");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../x",
        "a/../../x",
        "..\\x",
        "/x",
        "C:\\x",
        ".hidden",
        "a//b",
        "nul",
        "a\0b",
        ".."
      })
  void aNameCannotLeaveTheFolder(String name) {
    assertThatThrownBy(() -> files.name(name)).hasMessageContaining("is not a name");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"shop/buy", "shop\\buy", " shop/buy.json", ".kobiton/tests/shop/buy.json"})
  void aNameMayBeWrittenAsAPath(String name) {
    assertThat(files.name(name)).isEqualTo("shop/buy");
  }

  @Test
  void aSuiteIsEveryTestBelowItsFolderInOrder() {
    List.of("shop/b", "shop/deep/c", "shop/a", "other")
        .forEach(n -> files.write(n, redacted(TEST), false));

    assertThat(files.readAll("shop/"))
        .map(TestCase::name)
        .containsExactly("shop/a", "shop/b", "shop/deep/c");
    assertThat(files.readAll(".")).hasSize(4);
  }

  @Test
  void anAmendmentKeepsEditsMadeDuringTheRunAndSkipsAStepThatWasEdited() {
    files.write("t", redacted(TEST), false);
    TestCase ran = files.read("t");
    String edited = "/* 🎒 */ " + TEST.replace("\"secret\": \"PIN\"", "\"secret\": \"CODE\"");
    files.write("t", redacted(edited), true);
    RecordedControl any = new RecordedControl(Role.BUTTON, "", "", Optional.empty());
    FileRepair first =
        new FileRepair(ran, ran.steps().get(0), Optional.of("The \"Café\""), any, any);
    FileRepair second = new FileRepair(ran, ran.steps().get(1), Optional.of("Your PIN"), any, any);

    assertThat(FileRepair.write(ran, List.of(first, second))).containsExactly(second);
    assertThat(files.file("t"))
        .content(UTF_8)
        .isEqualTo(edited.replace("\"Café\"", "\"The \\\"Café\\\"\""));
  }

  @Test
  void aTestTakesStepsThroughTwentyLevelsOfUseAndTenThousandSteps(@TempDir Path folder) {
    TestFiles tests = new TestFiles(new Workspace(new Settings(Map.of(), folder), null));
    BiConsumer<String, String> write =
        (name, steps) -> Fixtures.write(tests.file(name), "{'steps':[" + steps + "]}");
    String use = "{'action':'use','text':'%s'},";
    for (int level = 1; level <= 20; level++) {
      write.accept("t" + level, use.formatted("t" + (level + 1)));
    }
    write.accept("t21", "{'action':'back'}");
    write.accept("hundred", "{'action':'back'},".repeat(100));
    write.accept("most", use.formatted("hundred").repeat(100));
    write.accept("more", use.formatted("hundred").repeat(100) + use.formatted("t21"));

    assertThat(tests.read("t2").allSteps()).hasSize(1);
    assertThat(tests.read("most").allSteps()).hasSize(10_000);
    assertThatThrownBy(() -> tests.read("t1")).hasMessageContaining("20 levels");
    assertThatThrownBy(() -> tests.read("more")).hasMessageContaining("10000 steps");
  }
}
