package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/**
 * Installs a build, and keeps the data of an app that it replaces.
 *
 * @param path a file of the workspace, a URL or a store reference
 */
public record InstallAppStep(String path) implements Step.WithoutTarget {

  static InstallAppStep parse(Fields fields) {
    return new InstallAppStep(fields.requiredText("path"));
  }

  /** Whether the server fetches the build by itself. */
  public boolean isRemote() {
    return path.matches("(?is)((https?|bs|lt)://|kobiton-store:|storage:).+");
  }

  @Override
  public Action action() {
    return Action.INSTALL_APP;
  }

  @Override
  public Traits traits() {
    return new Traits(
        Set.of(Trait.STARTS_OR_STOPS_APP, Trait.MAY_STOP_APP, Trait.LEAVES_APP), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
