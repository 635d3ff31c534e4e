package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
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

/**
 * The steps on both phones and on both generations of endpoints, judged by the sandbox's own log.
 */
class SandboxStepsTest {
  @Nested
  class AndroidAsOnKobiton extends Steps {
    AndroidAsOnKobiton() {
      super("sandbox-android", "kobiton", "jsonwp");
    }

    @Test
    void theLogNotesAStepThatKobitonCannotRecord() {
      act(
          "{'action':'raw','path':'/execute/sync','body':{'script':'mobile: pressKey','args':[{'keycode':24}]}}");
      act("{'action':'key','text':'volumeUp'}");
      assertThat(StoredText.of(folder.resolve("session.log")))
          .contains("iter-002 is not recorded by Kobiton")
          .doesNotContain("iter-003 is not recorded");
    }
  }

  @Nested
  class AndroidOnAppium3 extends Steps {
    AndroidOnAppium3() {
      super("sandbox-android", "appium3", "w3c");
    }
  }

  @Nested
  class IosOnAppium3 extends Steps {
    IosOnAppium3() {
      super("sandbox-ios", "appium3", "w3c");
    }

    @Test
    void aRowBelowTheFoldIsScrolledToAndThenTapped() {
      assertThat(open("products").list()).containsPattern("Whistle.* offscreen");
      act("{'action':'tap','target':'Add','near':'Whistle'}");
      assertThat(applied("tap")).extracting(Event.Action::row).containsExactly("Whistle");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Steps {
    private final String udid;
    private final Sandbox sandbox;
    private final FakeTime time = new FakeTime();
    private ServerClient server;
    private String sessionId;
    Path folder;

    Steps(String udid, String endpoints, String dialect) {
      this.udid = udid;
      Map<String, String> options =
          Map.of(
              "DEVICE_DRIVE_SANDBOX_ENDPOINTS",
              endpoints,
              "DEVICE_DRIVE_SANDBOX_DIALECT",
              dialect,
              "DEVICE_DRIVE_SANDBOX_SCREENSHOT_PX",
              "1280");
      this.sandbox = Sandbox.start(DefaultSandbox.options(options), time);
    }

    @BeforeAll
    void startServer(@TempDir Path scratch) {
      server =
          InProcessServer.in(scratch)
              .against(sandbox)
              .env("DEVICE_DRIVE_SECRET_NICK", "marker-nickname")
              .startInProcess(time);
    }

    @BeforeEach
    void startSession() {
      ToolResult started = server.call("startSession", Map.of("udid", udid)).ok();
      sessionId = started.field("sessionId");
      folder = Path.of(started.field("sessionDir"));
    }

    @AfterEach
    void endSession() {
      server.call("control", "{'status':'done','reason':'test over'}").ok();
      assertThat(sandbox.openSessions()).isEmpty();
    }

    @AfterAll
    void stop() {
      server.close();
      sandbox.close();
    }

    @Test
    void typingReplacesClearsAndSubmits() {
      ToolResult typed =
          act(
              "{'action':'type','target':'Email','text':'first'},{'action':'type','target':'Email','text':'a@b.c'}");
      assertThat(typed.field("view")).isEqualTo("changes");
      assertThat(typed.list()).contains("~ ", "value=\"a@b.c\"");
      assertThat(act("{'action':'clear','target':'Email'}").list()).doesNotContain("a@b.c");
      act(
          "{'action':'tap','target':'Email'},{'action':'type','text':'a@b.c'},{'action':'expect','target':'Email','text':'a@b.c'}");
      assertThat(StoredText.of(folder.resolve("iter-006.request.json"))).contains("a@b.c");
      assertThat(
              act("{'action':'type','target':'Password','text':'hunter-22','submit':true}").list())
          .contains("\"Products\"");
    }

    @Test
    void aKeyboardInTheWayIsHiddenFirst() {
      act("{'action':'tap','target':'Email'},{'action':'tap','target':'Browse as guest'}");
      assertThat(applied("tap"))
          .extracting(Event.Action::target)
          .containsExactly("Email", "Browse as guest");
    }

    @Test
    void scrollingReachesTheEndOfAListAndComesBack() {
      open("products");
      assertThat(act("{'action':'scroll','direction':'up'}").field("hint"))
          .contains("Nothing moved");
      assertThat(act("{'action':'scroll','direction':'down','role':'list'}").field("changed"))
          .isEqualTo("true");
      act(
          "{'action':'scrollTo','target':'Whistle'},{'action':'tap','target':'Add','near':'Whistle'}");
      act(
          "{'action':'scrollTo','target':'Trail Backpack'},{'action':'tap','target':'Add','near':'Trail Backpack'}");
      assertThat(applied("tap"))
          .extracting(Event.Action::row)
          .containsExactly("Whistle", "Trail Backpack");
    }

    @Test
    void aSlowCheckoutIsWaitedForInTheSameCall() {
      open("products");
      ToolResult done =
          act(
              "{'action':'tap','target':'Add','near':'Summit Tent'},{'action':'tap','target':'Cart'},{'action':'tap','target':'Checkout'}");
      assertThat(done.list()).contains("Order confirmed");
      assertThat(done.field("settled")).isEqualTo("true");
    }

    @Test
    void anOptionIsSelectedAndADialogAnswered() {
      open("settings");
      act(
          "{'action':'select','target':'Currency','text':'Euro'},{'action':'expect','text':'Euro'}");
      assertThat(act("{'action':'tap','target':'Use my location'}").list()).contains("Allow");
      act("{'action':'alert','text':'accept'},{'action':'expect','target':'Allow','state':'gone'}");
    }

    @Test
    void anExpectationHoldsOrFailsWithTheScreen() {
      act(
          "{'action':'expect','target':'Remember me','state':'unchecked'},{'action':'tap','target':'Remember me'},{'action':'expect','target':'Remember me','state':'checked'}");
      ToolResult failed =
          server.call(
              "act",
              "{'steps':[{'action':'expect','target':'Email','state':'enabled'},{'action':'expect','target':'Email','state':'disabled','timeoutMs':0}]}");
      assertThat(failed.error()).isEqualTo("EXPECTATION_FAILED");
      assertThat(failed.field("done")).isEqualTo("1");
      assertThat(failed.list()).contains("textfield \"Email\"");
    }

    @Test
    void eachKindOfTouchArrivesAsThatKind() {
      act(
          "{'action':'doubleTap','target':'Welcome to Trail Shop'},{'action':'longPress','target':'Welcome to Trail Shop'}");
      open("products");
      assertThat(act("{'action':'swipe','direction':'up'}").field("changed")).isEqualTo("true");
      open("settings");
      assertThat(act("{'action':'drag','role':'slider','direction':'right'}").list())
          .contains("slider");
      assertThat(sandbox.log().actions())
          .extracting(Event.Action::kind)
          .contains("doubleTap", "longPress", "swipe", "drag");
    }

    @Test
    void pointsKeepTheirMeaningAfterARotation() {
      open("products");
      act("{'action':'rotate','text':'landscape'}");
      ToolResult screen = server.call("screen", "{'bounds':true,'find':'Settings'}").ok();
      assertThat(screen.json().at("/size/width").asInt()).isEqualTo(1280);
      String[] box = screen.list().replaceFirst("(?s).*?@([\\d,]+).*", "$1").split(",", -1);
      act(
          "{'action':'tap','x':%d,'y':%d}"
              .formatted(
                  Integer.parseInt(box[0]) + Integer.parseInt(box[2]) / 2,
                  Integer.parseInt(box[1]) + Integer.parseInt(box[3]) / 2));
      assertThat(applied("tap")).extracting(Event.Action::target).containsExactly("Settings");
    }

    @Test
    void theDevicesOwnControlsWork() {
      act(
          "{'action':'tap','target':'Email'},{'action':'hideKeyboard'},{'action':'setLocation','text':'48.85, 2.35'}");
      assertThat(act("{'action':'key','text':'home'}").list()).doesNotContain("+ [e3]");
      act(
          "{'action':'expect','target':'Email','state':'gone'},{'action':'launchApp','text':'dev.devicedrive.shop'},{'action':'expect','target':'Email'}");
      act(
          "{'action':'terminateApp','text':'dev.devicedrive.shop'},{'action':'expect','target':'Trail Shop','role':'button'}");
    }

    @Test
    void goingToAndFroGivesAHint() {
      open("products");
      String there = "{'action':'tap','target':'Cart'}";
      assertThat(act(there + ",{'action':'back'}," + there + ",{'action':'back'}").field("hint"))
          .contains("A-B-A-B");
    }

    @Test
    void aSecretIsTypedInPrivateModeAndItsEchoHidden() {
      open("settings");
      assertThat(act("{'action':'type','target':'Nickname','secret':'NICK'}").list())
          .contains("Hello, •••");
      act("{'action':'type','target':'Nickname','text':'open'}");
      assertThat(applied("type")).extracting(Event.Action::text).containsExactly("***", "open");
    }

    ToolResult act(String steps) {
      return server.call("act", "{'steps':[%s]}".formatted(steps)).ok();
    }

    ToolResult open(String screen) {
      return act("{'action':'openUrl','text':'trailshop://%s'}".formatted(screen));
    }

    List<Event.Action> applied(String kind) {
      return sandbox.log().actions().stream()
          .filter(action -> action.sessionId().equals(sessionId) && action.kind().equals(kind))
          .toList();
    }
  }
}
