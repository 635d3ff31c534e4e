package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives a file of the workspace to a page's file input, or with no target, to the phone. */
public record UploadStep(Optional<Target> target, String path) implements Step.WithOptionalTarget {
  static UploadStep parse(Fields fields) {
    return new UploadStep(TargetJson.parse(fields), fields.requiredText("path"));
  }

  @Override
  public Action action() {
    return Action.UPLOAD;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(), List.of()).withIf(target.isPresent(), Trait.NEEDS_SCREEN);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
