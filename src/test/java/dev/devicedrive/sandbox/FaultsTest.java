package dev.devicedrive.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SandboxFixture.Answer;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.Event.Fault;
import dev.devicedrive.sandbox.log.Event.Moment;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  private static final int BROKEN = -1;

  @RegisterExtension final SandboxFixture bench = new SandboxFixture();

  @ParameterizedTest
  @CsvSource({
    "RESET,BEFORE,-1,0", "RESET,AFTER,-1,1", "STALL,BEFORE,-1,0", "STALL,AFTER,-1,1",
    "CUT_BODY,BEFORE,-1,0", "CUT_BODY,AFTER,-1,1", "GATEWAY,BEFORE,502,0", "GATEWAY,AFTER,502,1",
    "THROTTLE,BEFORE,429,0", "VANISH,BEFORE,404,0", "VANISH,AFTER,200,1"
  })
  void theLogTellsWhetherAFaultedTapLanded(Fault fault, Moment moment, int status, int taps) {
    Driver driver = bench.open("sandbox-android");
    String box = driver.byId("remember");
    bench.sandbox().failNext(fault, moment, "/click");

    assertThat(statusOf(driver, box + "/click")).isEqualTo(status);

    assertThat(bench.sandbox().log().actions()).hasSize(taps);
    assertThat(bench.get("/sandbox/log").json().path("openSessions"))
        .hasSize(fault == Fault.VANISH ? 0 : 1);
  }

  @Test
  void aThrottledRequestSaysWhenToRetry() {
    bench.sandbox().failNext(Fault.THROTTLE, Moment.BEFORE, "/v1/devices");

    Answer answer = bench.get("/v1/devices");

    assertThat(answer.retryAfter()).isEqualTo("1");
    assertThat(bench.get("/sandbox/log").at("/events/0/type")).isEqualTo("FaultInjected");
    assertThat(bench.get("/v1/devices").status()).isEqualTo(200);
  }

  @Test
  void oneSeedGivesOneSeriesOfFaults() {
    List<Event.FaultInjected> first = storm("7");

    assertThat(first).hasSizeBetween(30, 90);
    assertThat(first)
        .extracting(Event.FaultInjected::fault)
        .contains(Fault.RESET, Fault.STALL, Fault.THROTTLE, Fault.GATEWAY, Fault.CUT_BODY);
    assertThat(first).noneMatch(f -> f.fault() == Fault.THROTTLE && f.moment() == Moment.AFTER);
    assertThat(storm("7")).isEqualTo(first);
    assertThat(storm("8")).isNotEqualTo(first);
  }

  private List<Event.FaultInjected> storm(String seed) {
    bench.start("FAULTS", "0.5", "SEED", seed);
    Driver nobody = new Driver(bench, "none", "");
    for (int i = 0; i < 120; i++) {
      assertThat(statusOf(nobody, "/back")).isNotEqualTo(200);
    }
    return bench.sandbox().log().of(Event.FaultInjected.class);
  }

  private static int statusOf(Driver driver, String path) {
    try {
      return driver.post(path, "{}").status();
    } catch (UncheckedIOException e) {
      return BROKEN;
    }
  }
}
