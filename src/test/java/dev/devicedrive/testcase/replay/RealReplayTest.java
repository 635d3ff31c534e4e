package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.Shopping.GUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.BackendProcess;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.SeleniumGrid;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.TodoMvcFlow;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Replay in real Chrome, and through a real Selenium Grid. */
@Tag("backends")
class RealReplayTest {

  @Test
  void aRecordedTodoMvcFlowPassesTwentyTimesOutOfTwenty(@TempDir Path scratch) {
    try (StaticSite site = StaticSite.ofFolder(Backends.todoMvc());
        ServerProcess server =
            ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start()) {
      String id =
          server
              .call("startSession", TodoMvcFlow.onChrome(site.url(TodoMvcFlow.VANILLA)))
              .field("sessionId");
      Shopping.act(server, TodoMvcFlow.STEPS.toArray(String[]::new));
      Shopping.act(
          server,
          "{'action':'expect','text':'2 items left'}",
          "{'action':'expect','text':'Walk dog','state':'gone'}");
      server.call("control", Shopping.DONE).ok();
      server.call("saveTestCase", "{'sessionId':'%s','name':'todos'}".formatted(id)).ok();

      List<JsonNode> results =
          IntStream.range(0, 20)
              .mapToObj(run -> server.call("runTestCase", "{'name':'todos'}").ok().json())
              .map(reply -> reply.at("/results/0"))
              .toList();

      assertThat(results).allMatch(result -> result.path("status").asString().equals("passed"));
      assertThat(results.stream().map(result -> result.path("sessionId")).distinct()).hasSize(20);
    }
  }

  @Test
  void anOrderNumberIsWarnedOfUnlessItIsReadAndThenTheTestPassesAgain(@TempDir Path scratch) {
    String page =
        StoredText.of(
            Path.of("src/test/resources/dev/devicedrive/testcase/replay/order-number.html"));
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page));
        ServerProcess server =
            ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start()) {
      for (String name : List.of("plain", "read")) {
        String id =
            server.call("startSession", TodoMvcFlow.onChrome(site.url("/"))).field("sessionId");
        String order =
            Shopping.ref(Shopping.act(server, "{'action':'tap','target':'Buy'}"), "link");
        if (name.equals("read")) {
          Shopping.act(server, "{'action':'read','ref':'%s','as':'ORDER'}".formatted(order));
        }
        Shopping.act(server, Shopping.tap(order), "{'action':'expect','text':'Shipped'}");
        server.call("control", Shopping.DONE).ok();

        ToolResult saved = server.call("saveTestCase", Map.of("sessionId", id, "name", name)).ok();

        assertThat(saved.text()).contains(name.equals("read") ? "${ORDER}" : "may have made up");
      }

      ToolResult run = server.call("runTestCase", "{'name':'read'}");
      assertThat(run.field("status")).as(run.text()).isEqualTo("passed");
    }
  }

  @Test
  void anOptionalStepAnswersALateDialogAndIsNotSkippedOnAPageThatFailed(@TempDir Path scratch) {
    String page =
        "<button onclick=\"setTimeout(() => out.append('Said ' + confirm('Rate us?')), 1200)\">Pay</button><p id=out></p><p id=banner hidden>Accept</p>";
    String answer = "{'action':'alert','text':'accept','optional':true}";
    String close = "{'action':'tap','target':'banner','optional':true}";
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page));
        ServerProcess server =
            ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start()) {
      server.call("startSession", TodoMvcFlow.onChrome(site.url("/"))).ok();

      ToolResult reply =
          Shopping.act(
              server,
              answer,
              close,
              "{'action':'tap','target':'Pay'}",
              answer,
              "{'action':'expect','text':'Said true'}");

      assertThat(reply.json().path("skipped")).hasToString("[1,2]");
      server.call(
          "act",
          "{'steps':[{'action':'openUrl','text':'http://127.0.0.1:%d/'}]}"
              .formatted(BackendProcess.freePort()));
      assertThat(server.call("act", "{'steps':[" + close + "]}").error()).isEqualTo("NOT_FOUND");
    }
  }

  @Test
  void aRunSpreadsOverTwoGridNodesAndTheGridQueuesTheRest(@TempDir Path scratch)
      throws IOException {
    try (Sandbox android = DefaultSandbox.start();
        Sandbox ios = DefaultSandbox.start();
        SeleniumGrid grid =
            SeleniumGrid.hub(
                node(android, "Android", "sandbox-android"), node(ios, "iOS", "sandbox-ios"));
        ServerProcess server =
            ServerProcess.in(scratch)
                .env("DEVICE_DRIVE_PROVIDERS", "webdriver")
                .env("DEVICE_DRIVE_WEBDRIVER_URL", grid.url())
                .start()) {
      for (String name : List.of("shop/a", "shop/b")) {
        Shopping.write(server.workspace(), name, GUEST, "{'action':'expect','target':'Products'}");
        Path file = Shopping.file(server.workspace(), name);
        Files.writeString(
            file,
            Files.readString(file)
                .replace("\"udid\":\"sandbox-android\"", "\"platformName\":\"Android\""));
      }
      List<String> slots = server.call("listDevices").json().findValuesAsString("udid");

      ToolResult spread = server.call("runTestCase", Map.of("name", "shop", "udids", slots));
      ToolResult queued = server.call("runTestCase", "{'name':'shop'}");

      assertThat(slots).containsExactlyInAnyOrder("sandbox-android", "sandbox-ios");
      assertThat(spread.json().path("results").findValuesAsString("status"))
          .as(spread.text())
          .hasSize(4)
          .containsOnly("passed");
      assertThat(queued.json().path("results").findValuesAsString("status"))
          .as(queued.text())
          .hasSize(2)
          .containsOnly("passed");
      assertThat(android.log().actions()).hasSize(4);
      assertThat(ios.log().actions()).hasSize(2);
      assertThat(android.openSessions()).isEmpty();
      assertThat(ios.openSessions()).isEmpty();
    }
  }

  private static SeleniumGrid.Relay node(Sandbox sandbox, String platform, String udid) {
    return new SeleniumGrid.Relay(
        sandbox.baseUrl(), Json.object().put("platformName", platform).put("appium:udid", udid));
  }
}
