package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Erases an app's data. With no id it is the session's app, or in a browser the current site. */
public record ClearAppStep(Optional<String> appId) implements Step.WithoutTarget {

  /** Android's driver puts the id on a shell's command line. */
  private static final Pattern ID = Pattern.compile("[A-Za-z][\\w.-]*");

  static ClearAppStep parse(Fields fields) {
    Optional<String> appId = fields.text("text");
    if (appId.isPresent() && !ID.matcher(appId.get()).matches()) {
      throw Failure.badInput(
          "The text is not an app's id.",
          "Write it as com.example.shop, or leave it out for the session's app.");
    }
    return new ClearAppStep(appId);
  }

  @Override
  public Action action() {
    return Action.CLEAR_APP;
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
