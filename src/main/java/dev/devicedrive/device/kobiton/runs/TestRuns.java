package dev.devicedrive.device.kobiton.runs;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.KobitonRefusal;
import dev.devicedrive.device.kobiton.api.LenientJson;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Reads, awaits and stops runs. */
public final class TestRuns {
  private static final Duration POLL = Duration.ofSeconds(3);
  private static final Set<ErrorCode> TRANSIENT =
      Set.of(ErrorCode.UPSTREAM_ERROR, ErrorCode.TIMEOUT);

  private final Cloud cloud;

  public TestRuns(Cloud cloud) {
    this.cloud = cloud;
  }

  /** The run once it is over or blocked, or as it stands when the wait ends. */
  public ObjectNode await(String id, Duration wait, String intent, Progress progress) {
    Deadline deadline = Deadline.after(cloud.time(), wait);
    TestRun run = get(id, intent);
    while (!run.isOver() && !run.isBlocked() && !deadline.passed()) {
      progress.report(
          "Waiting for the run: %s (%d s)"
              .formatted(run.progress(), wait.minus(deadline.left()).toSeconds()));
      deadline.pause(POLL);
      try {
        run = get(id, intent);
      } catch (Failure failure) {
        if (deadline.passed() || !TRANSIENT.contains(failure.code())) {
          throw failure;
        }
      }
    }
    return run.toJson(cloud);
  }

  /** Asks once for the run to stop, and returns it as it then stands. One that is over stays so. */
  public ObjectNode terminate(String id, String intent) {
    LenientJson reply;
    try {
      reply = cloud.hosted().change("terminateTestRun", intent, Map.of("testRunId", id));
    } catch (Failure failure) {
      return ifReadable(id, intent)
          .filter(TestRun::isOver)
          .orElseThrow(() -> failure)
          .toJson(cloud);
    }
    ObjectNode json = ifReadable(id, intent).orElseGet(() -> new TestRun(id, reply)).toJson(cloud);
    return json.set("termination", reply.json());
  }

  private Optional<TestRun> ifReadable(String id, String intent) {
    return CleanupRetry.uncancelled(() -> Optional.of(get(id, intent)));
  }

  /** The REST route takes one request where the hosted tool takes three, and has a known body. */
  private TestRun get(String id, String intent) {
    if (!id.matches("[\\w-]{1,100}")) {
      throw Failure.badInput(
          "That is not the id of a test run.", "Use the testRunId that createTestRun gave.");
    }
    try {
      return new TestRun(id, cloud.rest().get("v2/test-runs/" + id));
    } catch (KobitonRefusal refusal) {
      if (refusal.status() != 404) {
        throw refusal;
      }
      return new TestRun(id, cloud.hosted().read("getTestRun", intent, Map.of("testRunId", id)));
    }
  }
}
