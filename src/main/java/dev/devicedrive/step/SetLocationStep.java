package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets the device's location, in degrees. */
public record SetLocationStep(double latitude, double longitude) implements Step.WithoutTarget {

  private static final String DEGREES = "([-+]?\\d{1,3}(?:\\.\\d+)?)";
  private static final Pattern LOCATION = Pattern.compile(DEGREES + "\\s*,\\s*" + DEGREES);

  static SetLocationStep parse(Fields fields) {
    Matcher place = LOCATION.matcher(fields.requiredText("text"));
    if (place.matches()) {
      double latitude = Double.parseDouble(place.group(1));
      double longitude = Double.parseDouble(place.group(2));
      if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180) {
        return new SetLocationStep(latitude, longitude);
      }
    }
    throw Failure.badInput(
        "The location is not a latitude (-90 to 90) and a longitude (-180 to 180).",
        "Write it as 48.85,2.35.");
  }

  @Override
  public Action action() {
    return Action.SET_LOCATION;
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
