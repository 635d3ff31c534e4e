package dev.devicedrive.core.store;

import static dev.devicedrive.testing.Fixtures.redacted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.SessionRecord.End;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.core.store.SessionRecord.State;
import dev.devicedrive.testing.FakeTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionFolderTest {
  @Test
  void aSecretThatIsACommonWordOrNumberIsHiddenWithoutWreckingTheFiles(@TempDir Path path)
      throws IOException {
    Redactor redactor = new Redactor();
    SessionFolder folder = new SessionFolder(path, redactor);
    String source =
        "<a password=\"true\" hint='1 > 0' text=\"%s\" bounds=\"[0,0][1080,9]\">$1 < %s</a>";
    End end = new End(Outcome.DONE, FakeTime.START, true, null);
    Map<String, String> resume = Map.of("port", "1080");
    folder.write(1, IterationFile.SOURCE, redacted(source.formatted("my password", "1080")));
    folder.write(
        new SessionRecord(
            "s",
            null,
            "chrome",
            new StoredDevice("", null, "", "", "", false, false),
            State.ENDED,
            "PIN 1080",
            Json.object(),
            9,
            false,
            FakeTime.START,
            null,
            "r",
            end,
            Json.object(),
            resume));
    folder.note(FakeTime.START, "PIN 2026");
    Files.writeString(folder.report(), "<input type=password>");

    List.of("password", "1080", "2026", "done").forEach(redactor::add);
    folder.scrub();

    assertThat(folder.file(1, IterationFile.SOURCE))
        .content(UTF_8)
        .isEqualTo(source.formatted("my •••", "•••"));
    assertThat(folder.log()).content(UTF_8).isEqualTo(FakeTime.START + " PIN •••\n");
    assertThat(folder.report()).doesNotExist();
    assertThat(folder.record().intent()).isEqualTo("PIN •••");
    assertThat(folder.record().end()).isEqualTo(end);
    assertThat(folder.record().resume()).isEqualTo(resume);
  }
}
