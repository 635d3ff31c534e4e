package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("backends")
class PageProblemsTest {
  private static final String NO_PROBLEMS = "{'action':'expect','state':'noProblems'}";

  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone CHROME = new ChromePhone(() -> scratch);

  @BeforeEach
  void forgetEarlierProblems() {
    CHROME.act(NO_PROBLEMS);
  }

  @Test
  void aTapThatThrowsLogsAndFailsARequestSaysSoOnceAndEverywhere() {
    CHROME.open("console-error");
    CHROME.act(NO_PROBLEMS).ok();

    ToolResult reply = CHROME.tap("Pay").ok();

    JsonNode problems = reply.json().path("problems");
    assertThat(problems.findValuesAsString("kind"))
        .containsExactly("exception", "request", "console");
    assertThat(problems.toString()).contains("Uncaught TypeError", "/api/pay", "pay failed (http");
    ToolResult checked = CHROME.act(NO_PROBLEMS);
    assertThat(checked.error()).isEqualTo("EXPECTATION_FAILED");
    assertThat(checked.json().has("problems")).isFalse();
    String since = ",'since':" + reply.field("iter");
    assertThat(logs("'kind':'console'" + since)).hasSize(3);
    assertThat(logs("'kind':'network'" + since))
        .singleElement()
        .asString()
        .containsPattern("POST http.*/api/pay [45]\\d\\d");
    String session = CHROME.call("getLogs", "{}").field("sessionId");
    assertThat(CHROME.call("triageSession", Map.of("sessionId", session)).text())
        .contains("app_error", "Uncaught TypeError");
    String report = CHROME.call("control", "{'status':'blocked','reason':'bug'}").field("report");
    assertThat(StoredText.of(Path.of(report)))
        .contains("Uncaught exception", "Failed request", "pay failed");
  }

  @Test
  void noPasswordBodyCookieOrAuthorizationIsKept() {
    CHROME.show(
        """
        <input type=password aria-label=Password id=p><button onclick="go()">Go</button><script>
        function go() {
          document.cookie = 'sid=' + 'cookie-' + 'mar' + 'ker';
          console.log('logged in with ' + p.value);
          fetch('/in?access_token=' + 'query-' + 'mar' + 'ker&p=' + encodeURIComponent(p.value),
            {method: 'POST', body: 'body-' + 'mar' + 'ker', headers: {Authorization: 'header-' + 'mar' + 'ker'}});
          throw new Error('Bad password ' + p.value);
        }</script>""");

    ToolResult reply =
        CHROME.act(
            "{'action':'type','target':'Password','text':'pw <7> marker'},{'action':'tap','target':'Go'}");

    assertThat(reply.json().path("problems").toString())
        .contains("Bad password •••")
        .doesNotContain("marker");
    assertThat(logs("'find':'logged in'"))
        .singleElement()
        .asString()
        .contains("logged in with •••");
    assertThat(logs("'kind':'network','find':'/in?'"))
        .singleElement()
        .asString()
        .doesNotContain("marker");
    assertThat(StoredText.holding(scratch.resolve("workspace"), "marker")).isEmpty();
  }

  private static List<String> logs(String arguments) {
    return CHROME
        .call("getLogs", "{" + arguments + "}")
        .ok()
        .json()
        .path("lines")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }
}
