package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The graph and goTo through stdio, judged by the sandbox's own log. */
class SandboxGraphTest {
  @Nested
  class OnAndroid extends OnPhone {
    OnAndroid() {
      super("sandbox-android");
    }

    @Test
    void aKilledServersGraphServesTheNext(@TempDir Path scratch) {
      agent.end();
      Path folder = scratch.resolve("shared");
      assertThat(folder.toFile().mkdir()).isTrue();
      try (Sandbox first = DefaultSandbox.start();
          Sandbox second = DefaultSandbox.start();
          ServerProcess killed = sharing(scratch, folder, first).start();
          ServerClient next = sharing(scratch, folder, second).startInRealTime()) {
        killed.call("startSession", "{'udid':'sandbox-android'}").ok();
        next.call("startSession", "{'udid':'sandbox-android'}").ok();
        new GraphClient(killed).tracker("Browse as guest", "Settings");
        killed.sigkill().awaitExit();
        GraphClient heir = new GraphClient(next);
        assertThat(heir.follow(heir.goTo("Settings")).list()).contains("Nickname");
        assertThat(heir.screens()).containsExactly("Sign in", "Products", "Settings");
        heir.end();
      }
    }

    @Test
    void aDamagedFileIsReportedAndStopsNoSession() throws IOException {
      agent.tracker("Browse as guest");
      agent.end();
      Path file = agent.files().get(0).toPath();
      Files.writeString(file, "{not json\n", StandardOpenOption.APPEND);
      assertThat(agent.graph().path("warning").asString()).contains("damaged");
      Path log = Path.of(start().field("sessionDir"), "session.log");
      agent.follow(agent.goTo("Products"));
      assertThat(StoredText.of(log)).containsOnlyOnce("was damaged");
    }

    private Launch sharing(Path scratch, Path folder, Sandbox cloud) {
      return ServerProcess.in(scratch)
          .against(cloud)
          .env("DEVICE_DRIVE_WORKSPACE", folder.toString());
    }
  }

  @Nested
  class OnIos extends OnPhone {
    OnIos() {
      super("sandbox-ios");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class OnPhone {
    private final FakeTime time = new FakeTime();
    final Sandbox sandbox = Sandbox.start(DefaultSandbox.options(), time);
    private final String udid;
    GraphClient agent;

    OnPhone(String udid) {
      this.udid = udid;
    }

    @BeforeAll
    void startServer(@TempDir Path scratch) {
      agent = new GraphClient(InProcessServer.in(scratch).against(sandbox).startInProcess(time));
    }

    @BeforeEach
    void startAfresh() {
      agent.forget();
      start();
    }

    @AfterEach
    void endSession() {
      agent.end();
    }

    @AfterAll
    void stop() {
      agent.server().close();
      sandbox.close();
    }

    @Test
    void dataScrollingAndTheKeyboardMakeNoNodeButADialogDoes() {
      agent.type("Email", "nobody");
      agent.tracker("Sign in", "Browse as guest", "Cart", "Back", "Trail Backpack", "Back");
      agent.act("{'action':'tap','target':'Add','near':'Summit Tent'}").ok();
      agent.act("{'action':'scroll'}", "{'action':'scrollTo','target':'Whistle'}").ok();
      agent.tracker("Whistle", "Back", "Cart", "Back", "Settings");
      agent
          .act("{'action':'rotate','text':'landscape'}", "{'action':'rotate','text':'portrait'}")
          .ok();
      agent.tracker("Use my location", "Allow");
      String dialog = "Allow Trail Shop to use your location?";
      assertThat(agent.screens())
          .containsExactly("Sign in", "Products", "Cart", "Product details", "Settings", dialog);
      assertThat(agent.edges())
          .contains(
              "Products > Cart > Cart",
              "Products > Trail Backpack > Product details *",
              "Settings > Use my location > " + dialog + " *",
              dialog + " > Allow > Settings *")
          .hasSize(8);
      JsonNode graph = agent.graph();
      assertThat(graph.path("appId").asString()).isEqualTo("dev.devicedrive.shop");
      assertThat(graph.path("currentScreen").asString()).isEqualTo("Settings");
      assertThat(graph.at("/nodes/2/visitCount").asInt()).isEqualTo(2);
      assertThat(graph.at("/edges/1/traversalCount").asInt()).isEqualTo(2);
    }

    @Test
    void aLaterSessionGetsTheShortestRouteWithAScrollToItsControl() {
      agent.tracker("Browse as guest", "Cart", "Back", "Settings", "<");
      agent.act("{'action':'scrollTo','target':'Whistle'}").ok();
      agent.tracker("Whistle", "<");
      agent.end();
      assertThat(agent.graph().path("currentScreen").isNull()).isTrue();
      start();
      int before = taps().size();
      assertThat(agent.follow(agent.goTo("product DETAILS")).list()).contains("Whistle");
      assertThat(agent.goTo("Cart").ok().field("done")).isEqualTo("1");
      assertThat(agent.goTo("Cart").ok().text()).contains("Already on");
      assertThat(agent.current()).isEqualTo("Cart");
      assertThat(taps().stream().skip(before))
          .filteredOn(tap -> !tap.target().equals("Back"))
          .extracting(Event.Action::screen)
          .containsExactly("Sign in", "Products", "Products");
    }

    @Test
    void itNamesAStepThatSubmitsOrPaysAndSendsNothing() {
      agent.type("Email", "zelda@example.com");
      agent.type("Password", "hunter-22");
      agent.tracker("Sign in");
      agent.act("{'action':'tap','target':'Add','near':'Trail Backpack'}").ok();
      agent.tracker("Cart", "Checkout");
      agent.act("{'action':'expect','target':'Order confirmed'}").ok();
      agent.tracker("Continue shopping", "Settings");
      agent.type("Nickname", "Zanzibar");
      agent.tracker("Back");
      refuses("Order confirmed", "Checkout", "irreversible");
      agent.goTo("Settings").ok();
      agent.tracker("Sign out");
      refuses("Cart", "Sign in", "submit");
      for (String typed : List.of("zelda", "hunter", "Zanzibar")) {
        assertThat(StoredText.holding(agent.folder(), typed)).isEmpty();
      }
    }

    @Test
    void theBackKeyIsNotTrustedAfterADeepLink() {
      agent.tracker("Browse as guest", "Cart", "<");
      agent.act("{'action':'openUrl','text':'trailshop://cart'}").ok();
      assertThat(agent.goTo("Products").text()).contains("No route is known");
    }

    @Test
    void anUnknownNameIsAnsweredWithTheKnownOnes() {
      agent.tracker("Browse as guest");
      ToolResult reply = agent.goTo("Prodcts");
      assertThat(reply.error()).isEqualTo("NOT_FOUND");
      assertThat(reply.json().path("known").toString()).isEqualTo("[\"Products\",\"Sign in\"]");
      JsonNode other = agent.server().readJson(GraphClient.GRAPH + "?appId=com.other");
      assertThat(other.path("nodes")).isEmpty();
      assertThat(other.path("knownApps").toString()).contains("dev.devicedrive.shop");
    }

    ToolResult start() {
      return agent.server().call("startSession", Map.of("udid", udid)).ok();
    }

    private void refuses(String screen, String step, String why) {
      int sent = sandbox.log().actions().size();
      ToolResult reply = agent.goTo(screen);
      assertThat(reply.error()).isEqualTo("UNSUPPORTED");
      assertThat(reply.field("message")).contains(step, why);
      assertThat(sandbox.log().actions()).hasSize(sent);
    }

    private List<Event.Action> taps() {
      return sandbox.log().actions().stream().filter(a -> a.kind().equals("tap")).toList();
    }
  }
}
