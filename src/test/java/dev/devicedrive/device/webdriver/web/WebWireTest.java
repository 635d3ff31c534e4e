package dev.devicedrive.device.webdriver.web;

import static dev.devicedrive.device.webdriver.web.Browser.named;
import static dev.devicedrive.device.webdriver.web.WebActionsTest.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.Outline;
import dev.devicedrive.testing.FakeTime;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the surface sends, and how it takes answers that a real Chrome does not give on demand. */
class WebWireTest {
  private static final String PAGE =
      """
      {"url":"https://shop.example/","viewport":[412,915],
       "places":[{"tag":"input","position":1,"anchor":["id","go"]}],
       "items":[{"role":"textfield","label":"%s","touch":[5,6],"place":0,"clickable":true}]}
      """;

  private final MockWebServer server = new MockWebServer();
  private final Map<String, MockResponse> answers = new ConcurrentHashMap<>();
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private WebSurface surface;

  @BeforeEach
  void start() throws IOException {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            String path = request.getUrl().encodedPath().substring("/session/s".length());
            boolean sensitive = request.getHeaders().get("X-Appium-Is-Sensitive") != null;
            sent.add(sensitive ? path + " sensitive" : path);
            return answers.getOrDefault(path, reply(200, Json.array()));
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
    FakeTime time = new FakeTime();
    Http http = new Http(new Settings(Map.of(), Path.of("")), time);
    surface = new WebSurface(new Hub(http, server.url("/"), null).session("s"), time, false, false);
    answers.put("/element", reply(200, Map.of("ELEMENT", "7")));
    answers.put(PageScript.PATH, reply(200, PAGE.formatted("Go")));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private static MockResponse reply(int status, Object value) {
    return new MockResponse.Builder()
        .code(status)
        .body(Json.compact(Map.of("value", value)))
        .build();
  }

  private static MockResponse error(int status, String name) {
    return reply(status, Map.of("error", name, "message", name));
  }

  private Screen firstRead() {
    Screen screen = surface.read();
    sent.clear();
    return screen;
  }

  @Test
  void aReadIsOneRoundTripAndATapIsTwo() {
    firstRead();
    Screen screen = surface.read();
    surface.tap(screen, named(screen, "Go"));
    assertThat(sent).containsExactly(PageScript.PATH, "/element", "/element/7/click");
  }

  @Test
  void noPathIsTypedIntoAFileInputOnAnyServer() {
    Screen screen = firstRead();
    answers.put(PageScript.PATH, reply(200, "file"));
    assertThat(
            failureOf(() -> surface.type(screen, named(screen, "Go"), "/home/ada/.env", false))
                .next())
        .contains("upload");
    assertThat(sent).doesNotContain("/element/7/value");
  }

  @Test
  void aClickWhoseAnswerIsLostIsNotSentAgainInAnyForm() {
    Screen screen = firstRead();
    answers.put("/element/7/click", new MockResponse.Builder().code(504).build());
    assertThat(failureOf(() -> surface.tap(screen, named(screen, "Go"))).code())
        .isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
    assertThat(sent).containsExactly("/element", "/element/7/click");
  }

  @Test
  void aRedrawnElementIsTouchedOnlyIfThePageStillReadsTheSame() {
    Screen screen = firstRead();
    answers.put("/element/7/click", error(404, "stale element reference"));
    surface.tap(screen, named(screen, "Go"));
    assertThat(sent).endsWith(PageScript.PATH, "/actions");

    sent.clear();
    answers.put(PageScript.PATH, reply(200, PAGE.formatted("Delete")));
    assertThat(failureOf(() -> surface.tap(screen, named(screen, "Go"))).code())
        .isEqualTo(ErrorCode.STALE_REF);
    assertThat(sent).doesNotContain("/actions");
  }

  @Test
  void sensitiveTextAsksToStayOutOfTheServersLog() {
    Screen screen = firstRead();
    answers.put(PageScript.PATH, reply(200, "keys"));
    surface.type(screen, named(screen, "Go"), "hunter2", true);
    assertThat(sent)
        .containsExactly("/element", PageScript.PATH + " sensitive", "/element/7/value sensitive");
  }

  @Test
  void aServerThatRefusesScriptsIsAskedOnceAndThenDrivenByItsSource() {
    answers.put(PageScript.PATH, error(404, "unknown command"));
    answers.put("/url", reply(200, "https://shop.example/"));
    answers.put("/source", reply(200, "<input placeholder=Name>"));
    assertThat(Outline.of(firstRead())).containsExactly("textfield 'Name'");
    Screen screen = surface.read();
    surface.type(screen, named(screen, "Name"), "Ada", false);
    assertThat(sent)
        .containsExactly(
            "/url",
            "/source",
            "/element",
            "/element/7/attribute/type",
            "/element/7/clear",
            "/element/7/value");
  }

  @Test
  void withoutScriptsAnOptionIsChosenOnlyIfTheServerSaysThatItIsSelected() {
    answers.put(PageScript.PATH, error(404, "unknown command"));
    answers.put("/url", reply(200, "https://shop.example/"));
    answers.put("/source", reply(200, "<select id=size><option>Large</select>"));
    answers.put("/element/7/elements", reply(200, List.of(Map.of("ELEMENT", "8"))));
    answers.put("/element/8/text", reply(200, "Large"));
    Screen screen = firstRead();
    Runnable choose = () -> surface.choices().choose(screen, named(screen, "size"), "Large", false);
    answers.put("/element/8/selected", reply(200, true));
    choose.run();
    answers.put("/element/8/selected", reply(200, false));
    assertThat(failureOf(choose).code()).isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
  }

  @Test
  void aServerThatCannotListTabsIsStillRead() {
    answers.put("/window/handles", error(500, "unknown error"));
    assertThat(Outline.of(firstRead())).containsExactly("textfield 'Go'");
    assertThat(surface.follow()).isFalse();
    assertThat(sent).isEmpty();
  }

  @Test
  void aScriptThatKeepsFailingIsReportedAndNotShownAsAnEmptyPage() {
    answers.put(PageScript.PATH, error(500, "javascript error"));
    assertThat(failureOf(surface::read).code()).isEqualTo(ErrorCode.UPSTREAM_ERROR);
  }
}
