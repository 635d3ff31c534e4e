package dev.devicedrive.session;

import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.execute.StepResult;

/** Follows sessions. A {@code Failure} that it throws is logged and does not fail the step. */
public interface SessionListener {
  /** The screen was read outside a step: the first screen, or a {@code screen} call. */
  default void saw(Session session, View view) {}

  /** A step is over, whether or not it succeeded. Called before the reply, so it must be quick. */
  default void stepped(Session session, StepResult effect) {}

  /** The session has ended or is blocked, and its folder is complete. */
  default void concluded(SessionFolder folder) {}
}
