package dev.devicedrive.device.kobiton;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.device.kobiton.ledger.Ledger;
import dev.devicedrive.device.kobiton.ledger.LedgerFile;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest extends KobitonFixture {
  @Test
  void isKeptApartByUserAndAddress() {
    reserve();

    assertThat(restarted(Map.of("KOBITON_API_KEY", "a-new-key")).history().reservations())
        .hasSize(1);
    assertThat(restarted(Map.of("KOBITON_USER", "other")).history().reservations()).isEmpty();
    assertThat(restarted(Map.of("KOBITON_PORTAL", kobiton.url() + "/b")).history().reservations())
        .isEmpty();
  }

  @Test
  void writersSideBySideLoseNothing() {
    IntStream.range(0, 40).parallel().forEach(id -> ledger("a").note(held(id)));

    assertThat(ledger("a").history().reservations()).hasSize(40);
  }

  @Test
  void staysSmall() {
    Ledger ledger = ledger("a");
    for (int id = 0; id < 105; id++) {
      time.sleep(Duration.ofSeconds(1));
      ledger.note(held(id));
    }
    assertThat(ledger.history().reservations())
        .hasSize(100)
        .first()
        .matches(first -> first.reservationId() == 5);

    time.sleep(Duration.ofDays(31));
    IntStream.range(0, 12).forEach(id -> ledger("b" + id).note(held(id)));
    assertThat(ledger.history().reservations()).isEmpty();
    assertThat(new LedgerFile(workspace, time, "kobiton").histories()).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"formatVersion\":1,\"acc",
        "{\"formatVersion\":1}",
        "{\"formatVersion\":1,\"accounts\":{\"a\":null}}",
        "{\"formatVersion\":1,\"accounts\":{\"a\":{\"uploads\":[{}],\"reservations\":[],\"endings\":[],\"failedStarts\":[]}}}"
      })
  void aDamagedFileIsSetAsideWithAWarningAndDevicesStillWork(String damaged) throws IOException {
    write(damaged);

    reserve();

    assertThat(start().release(true, true).path("warning").asString()).contains("was damaged");
    assertThat(restarted(Map.of()).history().reservations()).hasSize(1);
    try (Stream<Path> files = Files.list(file().getParent())) {
      assertThat(
              files.filter(file -> file.toString().contains(".damaged-")).findFirst().orElseThrow())
          .hasContent(damaged);
    }
  }

  @Test
  void aLaterReleasesFileIsLeftAloneAndMemoryServes() throws IOException {
    write("{\"formatVersion\":2}");

    reserve();

    assertThat(start().release(true, false).path("warning").asString())
        .contains("formatVersion 2", "memory");
    assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    assertThat(file()).hasContent("{\"formatVersion\":2}");
  }

  @Test
  void whatCouldNotBeWrittenIsSavedWhenItCanBe() throws IOException {
    Path obstacle =
        Files.writeString(Files.createDirectories(workspace.stored("")).resolve("ledger"), "");
    reserve();
    assertThat(provider.history().reservations()).hasSize(1);

    Files.delete(obstacle);
    start();

    assertThat(restarted(Map.of()).history().reservations()).hasSize(1);
  }

  @Test
  void aReservationFollowsTheWorkspaceWhenItMoves() throws IOException {
    reserve();

    workspace.moveTo(Files.createDirectory(folder.resolve("project")).toString());
    start().release(true, false);

    assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    assertThat(file()).content().contains("\"reservationId\": 42");
  }

  private Ledger ledger(String account) {
    return new LedgerFile(workspace, time, "kobiton").of(account);
  }

  private Reservation held(long id) {
    return new Reservation(time.now(), id, "u", time.now().plusSeconds(60), null, null);
  }

  private Path file() {
    return workspace.stored("ledger/kobiton.json");
  }

  private void write(String text) throws IOException {
    Files.createDirectories(file().getParent());
    Files.writeString(file(), text);
  }
}
