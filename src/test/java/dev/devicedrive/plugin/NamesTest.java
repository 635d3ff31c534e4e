package dev.devicedrive.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockKobiton;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  private static Names names;

  @BeforeAll
  static void askTheServer(@TempDir Path scratch) {
    try (MockKobiton kobiton = new MockKobiton();
        InProcessServer server =
            InProcessServer.in(scratch)
                .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
                .env(kobiton.environment())
                .startInProcess()) {
      names = new Names(server.tools());
    }
  }

  @Test
  void everyNameInASkillAnAgentOrTheDocsExists() {
    List<String> unknown =
        Pages.all().stream()
            .flatMap(
                page -> names.unknownIn(Pages.read(page)).stream().map(name -> page + ": " + name))
            .toList();

    assertThat(Pages.all()).contains(Path.of("AGENTS.md"), Path.of("docs/triage.md"));
    assertThat(unknown).as("unknown names; another program's go in Names.FOREIGN").isEmpty();
  }

  @Test
  void theDriveSkillNamesEveryToolActionAndErrorCode() {
    String skill =
        String.join(
            "\n",
            Pages.under("skills/drive-automation-session").stream().map(Pages::read).toList());
    Stream<String> codes = Stream.of(ErrorCode.values()).map(Enum::name);

    assertThat(
            Stream.of(names.tools().stream(), names.actions().stream(), codes).flatMap(all -> all))
        .filteredOn(name -> !skill.contains("`" + name + "`") && !skill.contains("`" + name + " {"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Call `listDevice` first.                            | listDevice
          Then call finishSession.                            | finishSession
          Use `getCredential`.                                | getCredential
          End with `controll`.                                | controll
          Pass `waitSecs`.                                    | waitSecs
          Pass `keywrd`.                                      | keywrd
          `startSession {"udid":"a","path":"b"}`              | startSession.path
          `tap {"ref":"e1"}`                                  | tap
          `{"action":"click","ref":"e1"}`                     | click
          `{"action":"tap","label":"Go"}`                     | step.label
          The step `scrollUntil`.                             | scrollUntil
          It gives `ELEMENT_NOT_FOUND`.                       | ELEMENT_NOT_FOUND
          It gives `AMBIGOUS`.                                | AMBIGOUS
          Set DEVICE_DRIVE_PROVIDER.                          | DEVICE_DRIVE_PROVIDER
          Set `DEVICE_DRIVE_SANDBOX_LAG`.                     | DEVICE_DRIVE_SANDBOX_LAG
          """)
  void aWrongNameIsCaught(String text, String wrong) {
    assertThat(names.unknownIn(text)).containsExactly(wrong);
  }

  @Test
  void ordinaryWordsAndTrueNamesPass() {
    assertThat(
            names.unknownIn(
                """
                On macOS an iPhone acts on screens, in JSON or a CAPTCHA; `pytest` controls it.
                `listDevices {"platform":"iOS"}` gives `nextOffset`, or `AUTH_FAILED`.
                Set DEVICE_DRIVE_SECRET_PIN and DEVICE_DRIVE_SANDBOX_LAG_MS.
                """))
        .isEmpty();
  }
}
