package dev.devicedrive.insight.navigation;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** goTo on an app that is not as it was learned. */
class RouteRunnerTest {
  private static final String CLICK = "POST /element/7/click";
  private static final String HELP = android(title("Help"));

  private static MockHub hub;
  private static GraphClient agent;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    hub = new MockHub();
    agent = new GraphClient(InProcessServer.in(scratch).env(hub.environment()).startInProcess());
  }

  @BeforeEach
  void learnTheWayToHelp() {
    agent.forget();
    open(home("Help (2)", "more"));
    hub.after(CLICK, HELP);
    agent.tracker("more");
    agent.end();
  }

  @AfterEach
  void end() {
    agent.end();
  }

  @AfterAll
  static void stop() {
    agent.server().close();
    hub.close();
  }

  @Test
  void aControlIsFoundAgainWithAnotherCount() {
    open(home("Help (7)", "other"));
    hub.after(CLICK, HELP);
    agent.goTo("Help").ok();
    assertThat(agent.edges()).containsExactly("Home > Help (2) > Help");
    assertThat(agent.graph().at("/edges/0/traversalCount").asInt()).isEqualTo(2);
  }

  @Test
  void otherWordsOnTheOldIdAreNotTapped() {
    open(home("Burn it all", "more"));
    assertThat(agent.goTo("Help").error()).isEqualTo("NOT_FOUND");
    assertThat(hub.commands(CLICK)).isEmpty();
  }

  @Test
  void aControlThatNowLooksIrreversibleIsNotTapped() {
    open(home("Help (2)", "delete_questions"));
    assertThat(agent.goTo("Help").field("message")).contains("irreversible");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void aControlThatIsGoneIsNotReplacedByOneLikeIt() {
    open(home("Help for you", "other"));
    ToolResult reply = agent.goTo("Help");
    assertThat(reply.error()).isEqualTo("NOT_FOUND");
    assertThat(reply.field("message")).contains("no longer there");
    assertThat(hub.commands(CLICK)).isEmpty();
  }

  @Test
  void aTapWithoutEffectIsNotSentAgain() {
    open(home("Help (2)", "more"));
    assertThat(agent.goTo("Help").field("message")).contains("did not leave the screen");
    assertThat(hub.commands(CLICK)).hasSize(1);
  }

  @Test
  void aScreenThatComesLateIsCreditedToItsTap() {
    agent.forget();
    open(home("Help", "more"));
    agent.tracker("Help");
    hub.shows(HELP);
    agent.act("{'action':'expect','target':'Help'}").ok();
    assertThat(agent.edges()).containsExactly("Home > Help > Help");
  }

  @Test
  void aFormFilledInSinceIsNotSent() {
    agent.forget();
    String form = android(title("Ask"), field(""), button("Help", "go"));
    open(form);
    hub.after(CLICK, HELP);
    agent.tracker("Help");
    agent.end();
    open(form);
    hub.after("POST /element/7/value", android(title("Ask"), field("why"), button("Help", "go")));
    agent.type("Topic", "why");
    int sent = hub.actions().size();
    assertThat(agent.goTo("Help").field("message")).contains("may submit a form");
    assertThat(hub.actions()).hasSize(sent);
  }

  @Test
  void aSubscriberHearsOfAChange() {
    open(home("Help (2)", "more"));
    agent.server().subscribe(GraphClient.GRAPH);
    hub.after(CLICK, HELP);
    agent.goTo("Help").ok();
    assertThat(agent.server().awaitNotification("notifications/resources/updated").toString())
        .contains(GraphClient.GRAPH);
  }

  private static void open(String source) {
    hub.reset();
    hub.shows(source);
    agent.server().call("startSession", "{'platformName':'Android'}").ok();
  }

  private static String home(String label, String id) {
    return android(title("Home"), button(label, id));
  }

  private static String title(String text) {
    return node("TextView", "heading='true' text='" + text + "'", 0, 100);
  }

  private static String field(String text) {
    return node("EditText", "hint='Topic' resource-id='app:id/t' text='" + text + "'", 150, 250);
  }

  private static String button(String label, String id) {
    String attributes = "clickable='true' text='%s' resource-id='app:id/%s'".formatted(label, id);
    return node("Button", attributes, 300, 400);
  }
}
