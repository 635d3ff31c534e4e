package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.Shopping.GUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.Child;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** {@code device-drive run}: its output, exit codes and Ctrl-C. */
@Order(2)
class RunCommandTest {
  private final Launch launch;

  RunCommandTest(@TempDir Path scratch) {
    this.launch = ServerProcess.in(scratch);
  }

  @Test
  void anAppThatWasUploadedFromAFileReplaysInANewProcess() {
    Path app = SampleApps.write(launch.workspace().resolve("my shop.apk"), SampleApps.Build.TWO);
    try (ServerClient server = launch.startInProcess()) {
      String upload =
          server.call("uploadAppToStore", "{'path':'%s'}".formatted(app)).field("appPath");
      String version =
          server
              .call(
                  "confirmAppUpload", "{'appPath':'%s','filename':'my shop.apk'}".formatted(upload))
              .field("versionId");
      String id =
          server
              .call(
                  "startSession",
                  "{'udid':'sandbox-android','app':'kobiton-store:v%s'}".formatted(version))
              .field("sessionId");
      Shopping.act(server, "{'action':'expect','target':'Sign in now'}");
      server.call("saveTestCase", "{'sessionId':'%s','name':'two'}".formatted(id)).ok();
    }

    Finished run = launch.run("run", ".kobiton/tests/two.json");

    assertThat(Shopping.file(launch.workspace(), "two"))
        .content()
        .contains("\"app\": \"my shop.apk\"");
    assertThat(run.stdout()).startsWith("passed  two on sandbox-android (simulated)");
    assertThat(run.stderr()).contains("two on sandbox-android: step 1 of 1");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void aFailedTestExitsWithOneAndTheOthersStillRun() throws Exception {
    Shopping.write(
        launch.workspace(), "a", "{'action':'expect','target':'<b>&]]>\\u0001','timeoutMs':0}");
    Shopping.write(launch.workspace(), "b", GUEST);

    Finished run =
        launch.runInProcess(
            "run",
            "a",
            "b",
            "--device",
            "sandbox-android",
            "sandbox-none",
            "--junit",
            launch.workspace().resolve("out/j.xml").toString());

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stdout()).contains("1 passed, 1 failed, 2 error");
    Element suites =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(launch.workspace().resolve("out/j.xml").toFile())
            .getDocumentElement();
    assertThat(suites.getAttribute("tests")).isEqualTo("4");
    assertThat(suites.getAttribute("errors")).isEqualTo("2");
    assertThat(suites.getElementsByTagName("failure").item(0).getTextContent()).contains("<b>&]]>");
  }

  @Test
  void whatCannotRunExitsWithTwo() {
    Shopping.write(launch.workspace(), "guest", GUEST);

    Finished misspelt = launch.runInProcess("run", "gest");
    Finished noDevice = launch.runInProcess("run", "guest", "--device", "sandbox-none");

    assertThat(misspelt.exitCode()).isEqualTo(2);
    assertThat(misspelt.stderr()).contains("The nearest name is \"guest\"");
    assertThat(noDevice.exitCode()).isEqualTo(2);
    assertThat(noDevice.stdout()).contains("No device has the id");
  }

  @Test
  void ctrlCEndsEverySessionStartsNoOtherAndLeavesNoGreenResults() {
    Shopping.write(launch.workspace(), "a", "{'action':'wait','durationMs':60000}");
    Shopping.write(launch.workspace(), "b", GUEST);
    try (Sandbox sandbox = DefaultSandbox.start();
        Child run =
            Child.start(
                launch
                    .against(sandbox)
                    .command(
                        "run",
                        ".",
                        "--junit",
                        "j.xml",
                        "--app",
                        "kobiton-store:v1",
                        "--device",
                        "sandbox-android,sandbox-ios"))) {
      run.awaitStderr("a on sandbox-android: step 1");
      run.awaitStderr("a on sandbox-ios: step 1");
      assertThat(sandbox.openSessions()).hasSize(2);

      run.signal("INT");

      assertThat(run.awaitExit()).isNotZero();
      assertThat(sandbox.openSessions()).isEmpty();
      assertThat(sandbox.log().of(Event.SessionCreated.class)).hasSize(2);
      assertThat(launch.workspace().resolve("j.xml")).content().contains("errors=\"1\"", "<error ");
    }
  }
}
