package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Point;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which hops {@code goTo} takes by itself, and the route that it returns for the rest. */
class GoToProofTest {
  private final AtomicReference<String> source = new AtomicReference<>("");
  private FingerPhone phone;

  @BeforeEach
  void start(@TempDir Path scratch) {
    phone = new FingerPhone(scratch, "Android").shows(source::get);
  }

  @AfterEach
  void stop() {
    phone.close();
  }

  @ParameterizedTest
  @CsvSource({
    "Rent HD $3.99,Receipt",
    "Order,Receipt",
    "Yes,Receipt",
    "'',Receipt",
    "Order,Order confirmed",
    "Order,Order 1042",
    "Rent $3.99,Rent",
    "Delete,Delete",
    "Delete,Deleted",
    "Poista,Poistettu"
  })
  void aControlThatDoesNotNameItsScreenIsLeftToTheCaller(String label, String screen) {
    String film =
        android(
            heading("Film"),
            label.isEmpty()
                ? view("ImageButton", "clickable=\"true\"", 800, 900, 200, 100)
                : button(label, 900));
    source.set(film);
    phone.onTap(point -> source.set(android(heading(screen))));
    phone.act("{'action':'tap','role':'button'}").ok();
    returnTo(film);

    ToolResult reply = goTo(screen);

    assertThat(reply.error()).isEqualTo("UNSUPPORTED");
    assertThat(phone.taps).isEmpty();
    assertThat(follow(reply).list()).contains("heading \"" + screen);
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void itTakesTheHopsThatOnlyNavigateAndSaysWhereItStopped() {
    String home = learnHomeFilmsReceipt();
    returnTo(home);

    ToolResult reply = goTo("Receipt");

    assertThat(reply.field("message")).contains("Stopped on \"Films\", after 1 of 2 hops");
    assertThat(reply.json().get("route").toString())
        .isEqualTo("[{\"action\":\"tap\",\"target\":\"Rent\"}]");
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aRouteThatItMayTakeWholeWinsOverAShorterOne() {
    String home = learnHomeFilmsReceipt();
    returnTo(home);
    phone.tap("Surprise me").ok();
    returnTo(home);
    phone.tap("Films").ok();
    phone.tap("Receipt").ok();
    returnTo(home);

    goTo("Receipt").ok();

    assertThat(phone.taps).extracting(Point::y).containsExactly(350, 950);
  }

  private String learnHomeFilmsReceipt() {
    String home = android(heading("Home"), button("Films", 300), button("Surprise me", 500));
    String films = android(heading("Films"), button("Rent", 700), button("Receipt", 900));
    source.set(home);
    phone.onTap(point -> source.set(point.y() < 400 ? films : android(heading("Receipt"))));
    phone.tap("Films").ok();
    phone.tap("Rent").ok();
    return home;
  }

  private void returnTo(String screen) {
    source.set(screen);
    phone.list();
    phone.taps.clear();
  }

  private ToolResult goTo(String screen) {
    return phone.act("{'action':'goTo','text':'%s'}".formatted(screen));
  }

  private ToolResult follow(ToolResult stopped) {
    return phone.server.call("act", Map.of("steps", stopped.json().get("route"))).ok();
  }
}
