package dev.devicedrive.insight.report;

import static dev.devicedrive.insight.report.Stored.DONE;
import static dev.devicedrive.insight.report.Stored.png;
import static dev.devicedrive.insight.report.Stored.start;
import static dev.devicedrive.insight.report.Stored.step;
import static dev.devicedrive.testing.Fixtures.redacted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.core.store.SessionFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {
  private static final String TAP = "{'action':'tap','target':'Add'}";
  private static final String TOUCHED = "'size':{'width':45,'height':100},'point':{'x':9,'y':70}";

  private Stored store;
  private SessionFolder session;

  @BeforeEach
  void storeAFirstScreen(@TempDir Path root) throws IOException {
    store = new Stored(root);
    session = store.session("s1", DONE);
    start(session);
  }

  @Test
  void theTouchIsDrawnOnTheScreenBeforeTheStep() throws IOException {
    step(session, 2, TAP, "{'ms':1250," + TOUCHED + "}");

    Document page = store.page(session);

    assertThat(picture(page, "#step-2")).isEqualTo(embedded(1));
    assertThat(picture(page, "#step-last")).isEqualTo(embedded(2));
    assertThat(page.select("#step-2 > button svg").attr("viewBox")).isEqualTo("0 0 45 100");
    assertThat(page.select("#step-2 > button .touch[cx=9][cy=70]")).hasSize(1);
    assertThat(page.select("#step-2 .caption").text()).isEqualTo("2 1.2 s Tap Add");
    assertThat(page.select("header").text())
        .contains("Buy a tent", "Done", "Pixel 8", "1 min 10 s", "a.apk")
        .doesNotContain("Simulated", "signature");
  }

  @Test
  void noTouchIsDrawnOnAScreenThatItWasNotAimedAt() throws IOException {
    step(session, 2, TAP, "{'before':'scrolled'," + TOUCHED + "}");
    Files.delete(session.file(2, IterationFile.SCREENSHOT));
    step(session, 3, TAP, "{" + TOUCHED + "}");

    Document page = store.page(session);

    assertThat(page.select(".touch")).isEmpty();
    assertThat(page.select("#step-2").text()).contains("scrolled or changed before the touch");
    assertThat(page.select("#step-3").text()).contains("no screenshot from before");
  }

  @Test
  void aPictureThatCameOnItsSideIsTurned() throws IOException {
    step(
        session, 2, "{'action':'rotate','text':'landscape'}", "{'size':{'width':100,'height':45}}");

    Document page = store.page(session);

    assertThat(page.select("#step-2 > button use[transform]")).isEmpty();
    assertThat(page.select("#step-last.wide > button use").attr("transform")).contains("rotate");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'action':'tap','ref':'e4'} | {'query':{'role':'checkbox','near':'Dog'}} | Tap the checkbox near Dog
          {'action':'tap','ref':'e4'} | {'error':'STALE_REF'} | Tap the element e4
          {'action':'tap','x':3,'y':4} | {'ms':1} | Tap the point 3, 4
          {'action':'type','target':'PIN','secret':'PIN','submit':true} | {'ms':1} | Type the secret PIN into PIN and submit
          {'action':'type','text':'•••'} | {'typedSecret':true} | Type a secret
          {'action':'expect','text':'Paid','state':'GONE'} | {'ms':1} | Expect Paid to be gone
          {'action':'expect','target':'total','text':'9'} | {'ms':1} | Expect total with the text 9
          {'action':'swipe','direction':'left'} | {'ms':1} | Swipe left
          """)
  void aStepIsToldInWords(String step, String outcome, String words) throws IOException {
    step(session, 2, step, outcome);

    assertThat(store.page(session).select("#step-2 .caption .words").text()).isEqualTo(words);
  }

  @Test
  void errorsAndHintsAreShownAndLinkedFromTheTop() throws IOException {
    step(session, 2, TAP, "{'error':'NOT_FOUND','message':'Nothing matches.','hint':'Scroll.'}");

    Document page = store.page(session);

    assertThat(page.select("#step-2.bad .note").eachText())
        .containsExactly("NOT_FOUND Nothing matches.", "Hint Scroll.");
    assertThat(page.select("main > .note a").attr("href")).isEqualTo("#step-2");
  }

  @Test
  void aKilledSessionSaysSo() throws IOException {
    SessionFolder killed = store.session("killed", "'state':'open'");
    start(killed);
    killed.write(2, IterationFile.REQUEST, Stored.json("{'tool':'act','step':" + TAP + "}"));

    Document page = store.page(killed);

    assertThat(page.text()).contains("Not finished", "its server was killed");
    assertThat(page.select("#step-2").text()).contains("Tap Add", "may have taken effect");
  }

  @ParameterizedTest
  @CsvSource({"session.json", "iter-002.request.json", "iter-002.response.json", "iter-002.png"})
  void aDamagedFileIsNamedAndTheRestIsShown(String name) throws IOException {
    step(session, 2, TAP, "{'ms':5}");
    step(session, 3, "{'action':'back'}", "{'ms':5}");
    Files.writeString(session.path().resolve(name), "{\"cut");

    assertThat(store.page(session).text())
        .contains("Damaged " + name, "Go back")
        .contains("First screen");
  }

  @Test
  void fieldsOfTheWrongTypeStopNothing() throws IOException {
    step(
        session,
        2,
        "{'action':'swipe','target':[1],'direction':{},'toX':'a','toY':null}",
        "{'ms':'x','size':{'width':1e99,'height':'a'},'point':{'x':[],'y':1},'element':7,'settled':{}}");

    assertThat(store.page(session).select("#step-2").text()).contains("swipe");
  }

  @ParameterizedTest
  @CsvSource({"https://portal.example/1,1", "javascript:alert(1),0", "file:///etc/hosts,0"})
  void onlyWebAddressesBecomeLinks(String url, int links) throws IOException {
    SessionFolder linked =
        store.session("s2", DONE.replace("true", "true,'explorerUrl':'" + url + "'"));

    assertThat(store.page(linked).select("a[href]")).hasSize(links);
  }

  @Test
  void aPictureIsEmbeddedOnceAndPastTheBudgetIsLinked() throws IOException {
    int half = (int) ScreenshotSet.MOST_EMBEDDED_BYTES / 2 - 1000;
    for (int number = 2; number <= 5; number++) {
      step(session, number, TAP, "{'ms':5}");
      session.writeScreenshot(number, Arrays.copyOf(png(45, 100, Math.max(3, number)), half));
    }

    Document page = store.page(session);

    assertThat(page.select("image").eachAttr("href"))
        .extracting(href -> href.startsWith("data:") ? "embedded" : href)
        .containsExactly("embedded", "embedded", "iter-004.png", "embedded");
    assertThat(page.select("footer").text()).contains("too large to embed: 1");
  }

  @Test
  void aRunHasATableOfTestsByDevicesThatLeadsToEachResult() throws IOException {
    step(session, 2, TAP, "{" + TOUCHED + "}");
    var repair =
        new RunRecord.Repair(
            1, 2, redacted("Add"), List.of(redacted("label <i>Add</i> is now Buy")));
    var problem =
        new RunRecord.Problem(
            3,
            12,
            null,
            "EXPECTATION_FAILED",
            redacted("Not paid."),
            redacted("Look."),
            null,
            null);
    Instant at = Instant.EPOCH;
    List<RunRecord.Result> results =
        List.of(
            new RunRecord.Result(
                "buy",
                null,
                device("a"),
                null,
                null,
                Status.HEALED,
                at,
                900,
                "s1",
                "s1",
                3,
                3,
                List.of(),
                List.of(),
                null,
                List.of(repair),
                List.of()),
            new RunRecord.Result(
                "buy",
                null,
                device("b"),
                null,
                null,
                Status.FAILED,
                at,
                900,
                "s9",
                "s9",
                3,
                2,
                List.of(),
                List.of(),
                problem,
                List.of(),
                List.of()),
            new RunRecord.Result(
                "quit",
                null,
                device("b"),
                null,
                null,
                Status.PASSED,
                at,
                900,
                null,
                null,
                0,
                0,
                List.of(),
                List.of(),
                null,
                List.of(),
                List.of()));

    Document page = store.page(new RunRecord("r1", at, at, null, false, "17", results));

    assertThat(page.select("header").text())
        .contains("2 tests on 2 devices", "1 passed, 1 healed, 1 failed", "Simulated");
    assertThat(page.select("tbody td").eachText())
        .containsExactly("Healed900 ms", "Failed900 ms", "Not run", "Passed900 ms");
    List<String> links = page.select("tbody a").eachAttr("href");
    assertThat(page.select(links.get(0) + " .card.healed").text())
        .contains("<i>Add</i> is now Buy");
    assertThat(page.select(links.get(1)).text())
        .contains("step 3 of 3, line 12: Not paid.", "folder is gone");
    assertThat(page.select("section").eachAttr("id"))
        .containsExactly("result-2", "result-1", "result-3");
  }

  private static RunRecord.Device device(String udid) {
    return new RunRecord.Device(udid, "Phone " + udid, "Android", "14", true, true);
  }

  private static String picture(Document page, String card) {
    return page.select(page.select(card + " > button use").attr("href") + " image").attr("href");
  }

  private String embedded(int iteration) throws IOException {
    byte[] png = Files.readAllBytes(session.file(iteration, IterationFile.SCREENSHOT));
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
  }
}
