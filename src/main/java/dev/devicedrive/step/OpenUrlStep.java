package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Opens a page or a deep link. */
public record OpenUrlStep(String url) implements Step.WithoutTarget {

  public OpenUrlStep {
    if (!url.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:.*")) {
      throw Failure.badInput(
          "The URL has no scheme.", "Give all of it, such as https://example.com/.");
    }
  }

  static OpenUrlStep parse(Fields fields) {
    return new OpenUrlStep(fields.requiredText("text"));
  }

  @Override
  public Action action() {
    return Action.OPEN_URL;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}
