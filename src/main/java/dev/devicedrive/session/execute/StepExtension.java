package dev.devicedrive.session.execute;

/**
 * Carries out an action that needs more than one session knows: {@code goTo}, {@code
 * measureScroll}.
 */
@FunctionalInterface
public interface StepExtension {
  void perform(Step step, StepExecution execution);
}
