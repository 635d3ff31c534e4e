package dev.devicedrive.session.log;

import dev.devicedrive.core.store.AppProblem;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Counts problems, and keeps the few most serious. */
public final class ProblemTally {
  private static final int SHOWN = 3;

  private List<AppProblem> worst = List.of();
  private int count;

  /** {@code total} also counts those that are not among the given ones. */
  void add(List<AppProblem> problems, int total) {
    List<AppProblem> fresh = problems.stream().filter(problem -> !worst.contains(problem)).toList();
    count += total - (problems.size() - fresh.size());
    worst = AppProblem.worst(Stream.concat(worst.stream(), fresh.stream()), SHOWN);
  }

  /** Puts {@code problems} and {@code moreProblems} in a reply, where there are any. */
  public static void show(List<AppProblem> problems, int total, ObjectNode reply) {
    List<AppProblem> shown = AppProblem.worst(problems.stream(), SHOWN);
    shown.forEach(problem -> reply.withArray("problems").add(problem.brief()));
    if (total > shown.size()) {
      reply.put("moreProblems", total - shown.size());
    }
  }

  List<AppProblem> worst() {
    return worst;
  }

  int count() {
    return count;
  }
}
