package dev.devicedrive.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.StartRequests;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.MockKobiton;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** {@code doctor} and {@code live-view}, with shell scripts on PATH as the programs they run. */
@Timeout(180)
@DisabledOnOs(OS.WINDOWS)
class FleetCommandsTest {
  @TempDir Path scratch;
  @AutoClose private final MockKobiton cloud = new MockKobiton();
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void configure() {
    environment.put("HOME", scratch.toString());
    environment.put("PATH", scratch.resolve("bin").toString());
  }

  @Test
  void doctorIsContentWithoutKobitonAndLeavesNoFile() {
    Finished doctor = doctor();
    assertThat(doctor.exitCode()).as(doctor.stdout()).isZero();
    assertThat(doctor.stdout())
        .containsPattern("ok +java ")
        .containsPattern("off +credentials .*device-drive setup")
        .containsPattern("off +chrome .*chromedriver on PATH")
        .containsPattern("ok +sandbox ");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void doctorAsksKobitonAndNeverPrintsTheKey() {
    environment.putAll(cloud.environment());
    Finished accepted = doctor();
    assertThat(accepted.exitCode()).as(accepted.stdout()).isZero();
    assertThat(accepted.stdout()).containsPattern("ok +kobiton +1 of 1");

    cloud.on("GET /v1/users/me", MockKobiton.refusal(401, "Bad key " + MockKobiton.KEY));
    Finished refused = doctor();
    assertThat(refused.exitCode()).isOne();
    assertThat(refused.stdout())
        .containsPattern("FAIL +credentials .*Fix: ")
        .doesNotContain(MockKobiton.KEY);
  }

  @Test
  void doctorGivesEveryBrokenThingItsFix() throws IOException {
    Files.createFile(scratch.resolve(".kobiton"));
    StartRequests.script(scratch.resolve("bin/chromedriver"), "echo 'wrong version'");
    cloud.on("GET /status", MockKobiton.refusal(401, "No"));
    environment.put("DEVICE_DRIVE_WEBDRIVER_URL", cloud.url().replace("://", "://ada:MARK@"));
    environment.put("DEVICE_DRIVE_BROWSER", "lynx");
    environment.put("HOME", scratch.resolve("bin").toString());

    Finished doctor = doctor();

    assertThat(doctor.exitCode()).isOne();
    assertThat(doctor.stdout())
        .containsPattern("FAIL +workspace .*Fix: .*DEVICE_DRIVE_WORKSPACE")
        .containsPattern("FAIL +settings +DEVICE_DRIVE_BROWSER.*Fix: ")
        .containsPattern("FAIL +webdriver .*Fix: .*user:key@")
        .containsPattern("FAIL +chrome .*wrong version.*Fix: ")
        .doesNotContain("MARK");
  }

  @Test
  void doctorFlagsAnIntentPolicyThatWouldHaveNoEffect() {
    environment.put("DEVICE_DRIVE_INTENT_POLICY", "audti");

    assertThat(doctor().stdout()).containsPattern("FAIL +settings +DEVICE_DRIVE_INTENT_POLICY");
  }

  @Test
  void doctorNamesAMisspeltProviderOnce() {
    environment.put("DEVICE_DRIVE_PROVIDERS", "sandbx");
    assertThat(doctor().stdout()).containsOnlyOnce("Did you mean sandbox?");
  }

  @Test
  @Tag("backends")
  void doctorStartsTheRealChrome() {
    environment.put("DEVICE_DRIVE_PROVIDERS", "chrome");
    environment.put("PATH", Settings.ofProcess().get("PATH").orElseThrow());
    assertThat(doctor().stdout()).containsPattern("ok +chrome +Chrome \\d+\\.");
  }

  @Test
  void liveViewHandsTheUrlToTheBrowserAsOneArgumentAndNoKey() throws IOException {
    environment.put("KOBITON_API_KEY", "MARK");
    for (String browser : new String[] {"google-chrome", "open"}) {
      StartRequests.script(
          scratch.resolve("bin/" + browser),
          "printf '%s\\n' \"$@\" \"key=$KOBITON_API_KEY\" > \"$HOME/got\"");
    }

    Finished opened = liveView("--url", "http://127.0.0.1/?a=$(b);c&d e", "--device-name", "iPad");

    assertThat(opened.exitCode()).isZero();
    while (scratch.resolve("got").toFile().length() == 0) {
      Time.SYSTEM.sleep(Duration.ofMillis(20));
    }
    assertThat(Files.readAllLines(scratch.resolve("got")))
        .endsWith("--app=http://127.0.0.1/?a=$(b);c&d%20e", "--window-size=780,920", "key=");
  }

  @Test
  @DisabledOnOs(OS.MAC)
  void liveViewExitsWith2WithoutABrowserAnd64OnBadUsage() {
    Finished none = liveView("--url", "http://127.0.0.1/");
    assertThat(none.exitCode()).isEqualTo(2);
    assertThat(none.stderr()).contains("Open http://127.0.0.1/ yourself");
    assertThat(liveView().exitCode()).isEqualTo(64);
    assertThat(liveView("--url", "http://127.0.0.1/", "--wide").exitCode()).isEqualTo(64);
    assertThat(liveView("--url", "file:///page.html").exitCode()).isEqualTo(64);
  }

  private Finished doctor() {
    return run(DoctorCommand::new);
  }

  private Finished liveView(String... arguments) {
    return run(LiveViewCommand::new, arguments);
  }

  private Finished run(Function<BaseServices, Object> command, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        new CommandLine(
                command.apply(BaseServices.of(new Settings(environment, scratch), Time.SYSTEM)))
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Finished(exitCode, out.toString(), err.toString());
  }
}
