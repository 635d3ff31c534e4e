package dev.devicedrive.session.execute;

/**
 * Carries out an action that needs more than one session knows: {@code goTo}, {@code
 * measureScroll}.
 */
@FunctionalInterface
public interface Extension {
  void perform(Step step, Stage stage);
}
