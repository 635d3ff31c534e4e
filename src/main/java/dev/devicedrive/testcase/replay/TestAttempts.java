package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.session.Sessions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test on one device, tried again in a new session while it does not pass. */
final class TestAttempts {
  /** Another attempt would be refused in the same way. */
  private static final Set<String> LASTING =
      Set.of(
          ErrorCode.BAD_INPUT.name(), ErrorCode.UNSUPPORTED.name(), ErrorCode.AUTH_FAILED.name());

  private final Supplier<TestExecution> next;
  private final int retries;
  private final List<TestExecution> executions = new CopyOnWriteArrayList<>();
  private volatile @Nullable Result result;

  /** Plans the first attempt at once, so that what cannot run is refused before anything does. */
  TestAttempts(Supplier<TestExecution> next, int retries) {
    this.next = next;
    this.retries = retries;
    executions.add(next.get());
  }

  TestExecution first() {
    return executions.get(0);
  }

  List<TestExecution> executions() {
    return executions;
  }

  /** Empty until the test is over, and always if it was cancelled. */
  Optional<Result> result() {
    return Optional.ofNullable(result);
  }

  /** Throws nothing but {@link Cancelled}. */
  Result run(Sessions sessions, Progress progress) {
    List<Result> results = new ArrayList<>(List.of(first().run(sessions, progress)));
    while (results.size() <= retries) {
      RunRecord.Problem problem = results.get(results.size() - 1).failure();
      if (problem == null || LASTING.contains(problem.error())) {
        break;
      }
      Cancelled.check();
      progress.report(
          "%s Trying again, attempt %d of %d"
              .formatted(ResultSummary.problem(problem), results.size() + 1, retries + 1));
      TestExecution again;
      try {
        again = next.get();
      } catch (Failure unplanned) {
        break;
      }
      executions.add(again);
      results.add(again.run(sessions, progress));
    }

    Result verdict = verdict(results);
    result = verdict;
    return verdict;
  }

  /** The attempt that passed, or else the last that failed: an error does not undo a failure. */
  private static Result verdict(List<Result> results) {
    Result last = results.get(results.size() - 1);
    Result chosen =
        last.failure() == null
            ? last
            : results.stream()
                .filter(one -> one.status() == Status.FAILED)
                .reduce((earlier, later) -> later)
                .orElse(last);
    List<Result> others = new ArrayList<>(results);
    others.remove(results.lastIndexOf(chosen));
    return chosen.after(
        others, chosen.failure() == null && !others.isEmpty() ? Status.FLAKY : chosen.status());
  }
}
