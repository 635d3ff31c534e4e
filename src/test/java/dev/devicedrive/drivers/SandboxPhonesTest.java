package dev.devicedrive.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event.Action;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The contract on the sandbox's own hub, reached as Kobiton is. */
class SandboxPhonesTest {
  @Nested
  class Android extends OnSandbox {
    @Override
    boolean isIos() {
      return false;
    }
  }

  @Nested
  class Ios extends OnSandbox {
    @Override
    boolean isIos() {
      return true;
    }

    @Test
    void aTestThatHidTheKeyboardAndSawNoSystemAlertStillRuns() throws IOException {
      String test =
          "{'start':{%s},'steps':[%s,{'action':'tap','target':'Note'},{'action':'hideKeyboard'},%s,{'action':'tap','target':'Use my location'},"
                  .formatted(device(), NOTES, SETTINGS)
              + "{'action':'alert','text':'accept','screen':'Settings'},{'action':'expect','text':'Location: allowed'}]}";

      assertThat(replay(test)).isEqualTo("passed");
    }

    @Test
    void aWebViewThatRunsNoScriptsIsTappedByLabelAndNeverByAGuessedPoint() {
      start();
      act(NOTES, "{'action':'tap','target':'Help'},{'action':'context','text':'webview'}");

      assertThat(attempt("{'action':'tap','x':100,'y':100}").error()).isEqualTo("UNSUPPORTED");
      assertThat(act("{'action':'tap','target':'It helped'}").list()).contains("Your vote: yes");
      assertThat(taps()).containsExactly("Help", "It helped");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class OnSandbox extends PhoneContract {
    private Sandbox sandbox;
    private int actionsBefore;

    @BeforeAll
    void startServer(@TempDir Path scratch) {
      FakeTime time = new FakeTime();
      sandbox = Sandbox.start(DefaultSandbox.options(), time);
      server = InProcessServer.in(scratch).against(sandbox).startInProcess(time);
    }

    @AfterEach
    void eraseForTheNextTest() {
      end();
      start("'reset':true");
      assertThat(act(NOTES).list()).contains("No saved note");
      end();
      actionsBefore = sandbox.log().actions().size();
    }

    @AfterAll
    void stopServer() {
      server.close();
      sandbox.close();
    }

    @Override
    String device() {
      return isIos() ? "'udid':'sandbox-ios'" : "'udid':'sandbox-android'";
    }

    @Override
    List<Action> actions() {
      return sandbox.log().actions().stream().skip(actionsBefore).toList();
    }
  }
}
