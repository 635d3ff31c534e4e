package dev.devicedrive.session.record;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What an iteration was asked to do. */
public sealed interface IterationRequest {
  /** The name of the tool that asks for it. */
  String tool();

  /** {@code start} holds the arguments of {@code startSession}, without credentials. */
  record Start(ObjectNode start) implements IterationRequest {
    @Override
    public String tool() {
      return "startSession";
    }

    /** The page that was opened first; empty if none. */
    public String url() {
      return start.path("url").asString("");
    }
  }

  /** What {@code screen} is asked to show. */
  record Look(
      boolean xmlOnly,
      boolean pngOnly,
      @Nullable String find,
      int offset,
      boolean bounds,
      @Nullable String region)
      implements IterationRequest {
    @Override
    public String tool() {
      return "screen";
    }
  }

  record Act(StoredStep step, StepOrigin origin) implements IterationRequest {
    public Act(StoredStep step) {
      this(step, StepOrigin.none());
    }

    @Override
    public String tool() {
      return "act";
    }
  }

  record Control(Verdict verdict) implements IterationRequest {
    @Override
    public String tool() {
      return "control";
    }
  }
}
