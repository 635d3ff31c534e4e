package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.row;
import static dev.devicedrive.screen.Synthetic.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Refs and points that were chosen on a screen which has changed since. */
class StaleTargetsTest {
  /** The middle of a button at y = 900, in the pixels of the mock's small image. */
  private static final String POINT = "{'action':'tap','x':90,'y':95}";

  private final AtomicReference<String> source = new AtomicReference<>(payment("$10.00"));
  private FingerPhone phone;

  @BeforeEach
  void start(@TempDir Path scratch) {
    phone = new FingerPhone(scratch, "Android").shows(source::get);
  }

  @AfterEach
  void stop() {
    phone.close();
  }

  @Test
  void aRefIsStaleEachTimeTheAmountChangesUnseenAndWorksOnceThatIsShown() {
    String approve = tapByRef("Approve");
    for (String amount : List.of("$9,000.00", "$20.00", "$30.00", "$40.00")) {
      source.set(payment(amount));
      ToolResult reply = phone.act(approve);
      assertThat(reply.error()).isEqualTo("STALE_REF");
      assertThat(reply.field("message")).contains("is now \"" + amount);
      assertThat(reply.list()).contains(amount);
    }
    assertThat(phone.taps).isEmpty();
    phone.act(approve).ok();
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aChangeThatWasShownOrThatTheBatchMadeDoesNotCount() {
    String approve = tapByRef("Approve");
    source.set(payment("$20.00"));
    phone.list();
    phone.onTap(point -> source.set(payment("$25.00")));
    phone.act(tapByRef("Gift wrap") + "," + approve).ok();
    assertThat(phone.taps).hasSize(2);
  }

  @Test
  void anEarlierStepDoesNotHideAChangeFromBeforeTheBatch() {
    String approve = tapByRef("Approve");
    source.set(payment("$9,000.00"));
    ToolResult reply = phone.act("{'action':'tap','target':'Gift wrap'}," + approve);
    assertThat(reply.error()).isEqualTo("STALE_REF");
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void onlyItsOwnRowCountsForAControlOfAList() {
    String cart =
        android(
            recycler(
                row(100, text("Milk", 100), text("%s", 100), button("Add", 100)),
                row(200, text("Eggs", 200), text("%s", 200), button("Add", 200))));
    source.set(cart.formatted("$1", "$2"));
    String addMilk = tapByRef("Add");
    source.set(cart.formatted("$1", "$3"));
    phone.act(addMilk).ok();
    source.set(cart.formatted("$7", "$3"));
    assertThat(phone.act(addMilk).error()).isEqualTo("STALE_REF");
  }

  @Test
  void aValueThatTicksDoesNotCountButOneBesideItDoes() {
    AtomicInteger price = new AtomicInteger(500);
    AtomicReference<String> fee = new AtomicReference<>("Fee: $1");
    phone.shows(
        () ->
            android(
                heading("Trade"),
                text("Price " + price.incrementAndGet(), 200),
                text(fee.get(), 400),
                button("Buy", 900)));
    phone.tap("Buy").ok();
    String buy = tapByRef("Buy");
    phone.act(buy).ok();
    phone.act(POINT).ok();
    fee.set("Fee: $90");
    assertThat(phone.act(buy).error()).isEqualTo("STALE_REF");
    assertThat(phone.taps).hasSize(3);
  }

  @Test
  void aSlowTickerIsRecognisedBeforeAStepIsRefusedForIt() {
    String approve = tapByRef("Approve");
    AtomicInteger reads = new AtomicInteger();
    phone.shows(() -> payment("$" + (11 + reads.getAndIncrement() / 3) + ".00"));
    phone.act(approve).ok();
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aPointIsStaleOnAnotherScreenOverAnotherControlOrAtAnotherAmount() {
    for (String next :
        List.of(
            android(heading("Account"), button("Approve", 900)),
            payment("$10.00").replace("Approve", "Decline"),
            payment("$9,000.00"))) {
      source.set(payment("$10.00"));
      phone.list();
      phone.taps.clear();
      source.set(next);
      assertThat(phone.act(POINT).error()).isEqualTo("STALE_REF");
      assertThat(phone.taps).isEmpty();
      phone.act(POINT).ok();
      assertThat(phone.taps).hasSize(1);
    }
  }

  @Test
  void aLaterPointNeedsAScreenThatWasShownOrExpected() {
    phone.list();
    phone.act(POINT + "," + POINT).ok();
    phone.onTap(point -> source.set(android(heading("Account"), button("Close it", 900))));
    ToolResult reply = phone.act(POINT + "," + POINT);
    assertThat(reply.error()).isEqualTo("STALE_REF");
    assertThat(reply.field("done")).isEqualTo("1");

    phone.onTap(point -> source.set(payment("$10.00")));
    phone.act(POINT + "," + POINT).ok();
    phone.onTap(point -> source.set(android(heading("Receipt"), button("Done", 900))));
    phone.act(POINT + ",{'action':'expect','text':'Receipt'}," + POINT).ok();
    assertThat(phone.taps).hasSize(7);
  }

  @Test
  void aPointWorksWhereTheSourceCannotBeRead() {
    phone.list();
    phone.hub.on("GET /source", MockHub.error(500, "unknown error"));
    phone.act(POINT);
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aPointChosenWhileTheSourceCouldNotBeReadIsStaleOnceItCan() {
    phone.shows(() -> payment("$10.00")).list();
    phone.shows(() -> "").act("{'action':'wait','durationMs':1}");
    phone.shows(() -> payment("$10.00"));

    assertThat(phone.act(POINT).error()).isEqualTo("STALE_REF");
    assertThat(phone.taps).isEmpty();
    phone.act(POINT).ok();
  }

  private String tapByRef(String label) {
    Matcher line = Pattern.compile("\\[(e\\d+)] button \"" + label).matcher(phone.list());
    assertThat(line.find()).isTrue();
    return "{'action':'tap','ref':'%s'}".formatted(line.group(1));
  }

  private static String payment(String amount) {
    return android(
        heading("Payment"), text(amount, 200), button("Gift wrap", 600), button("Approve", 900));
  }
}
