package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import java.time.Duration;

/** Lets time pass, then reads the screen. */
record Waiting(Duration duration) implements StepHandler {
  static final int LONGEST_MILLIS = 300_000;

  static Waiting parse(Fields fields) {
    return new Waiting(Duration.ofMillis(fields.integer("durationMs", 0, LONGEST_MILLIS, 1000)));
  }

  @Override
  public void perform(StepExecution execution) {
    execution.context().time().sleep(duration);
    execution.look();
  }
}
