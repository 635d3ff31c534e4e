package dev.devicedrive.session.record;

import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Variables;
import java.util.List;
import java.util.Map;

/** A live session's variables, from its files, so that a server that takes it up has them too. */
public final class StoredVariables {
  private StoredVariables() {}

  /** {@code unique}, and what the given iterations of the session read. */
  public static Variables after(SessionRecord session, List<Iteration> iterations) {
    Variables variables = Variables.withUnique(session.sessionId() + session.startedAt(), Map.of());
    iterations.forEach(iteration -> addRead(iteration, variables));
    return variables;
  }

  /** Sets the variable that the iteration read, if any. */
  public static void addRead(Iteration iteration, Variables variables) {
    if (iteration.step().orElse(null) instanceof ReadStep read && iteration.failure().isEmpty()) {
      iteration
          .notes()
          .flatMap(StepNotes::value)
          .ifPresent(value -> variables.set(read.name(), value.asString("")));
    }
  }
}
