package dev.devicedrive.step;

import java.util.List;
import java.util.Set;

/** Answers with the clipboard's text. */
public record GetClipboardStep() implements Step.WithoutTarget {

  @Override
  public Action action() {
    return Action.GET_CLIPBOARD;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.ONLY_LOOKS), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
