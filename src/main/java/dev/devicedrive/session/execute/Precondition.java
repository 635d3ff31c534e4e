package dev.devicedrive.session.execute;

/**
 * What must hold for a step to be sent. It is checked first, and again after any wait for a target.
 */
@FunctionalInterface
public interface Precondition {
  Precondition NONE = execution -> {};

  /** Throws the failure with which the step is refused. */
  void check(StepExecution execution);
}
