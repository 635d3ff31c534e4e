package dev.devicedrive.session.execute;

/** The work of a step whose fields have been read and found good. */
@FunctionalInterface
public interface StepHandler {
  /** Does it, and leaves the stage looking at the screen that follows. */
  void perform(StepExecution execution);
}
