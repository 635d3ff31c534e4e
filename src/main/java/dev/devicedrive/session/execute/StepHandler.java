package dev.devicedrive.session.execute;

import dev.devicedrive.step.Step;

/** Carries out one kind of step, and reads the screen that follows. */
@FunctionalInterface
public interface StepHandler<S extends Step> {
  void perform(S step, StepExecution execution);
}
