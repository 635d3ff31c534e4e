package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Settings;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.VariableSyntax;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The secrets that tests name and do not hold. The keys are their names without the prefix. */
public record SecretValues(Map<String, String> values) implements StepTemplate.Values {
  public static String placeholder(String name) {
    return VariableSyntax.placeholder(Settings.SECRET_PREFIX + name);
  }

  /** Refuses names, given without their prefix, that are not set. {@code result} says what then. */
  public void require(Stream<String> names, String result) {
    List<String> missing =
        names
            .filter(name -> value(name).isEmpty())
            .map(name -> Settings.SECRET_PREFIX + name)
            .distinct()
            .toList();
    if (!missing.isEmpty()) {
      throw Failure.badInput(
              "%s %s not set, so %s."
                  .formatted(
                      String.join(", ", missing), missing.size() == 1 ? "is" : "are", result),
              "Have the user set it where device-drive starts; never ask for the value.")
          .with("secrets", missing);
    }
  }

  @Override
  public String secret(String name) {
    return value(name.substring(Settings.SECRET_PREFIX.length())).orElseThrow();
  }

  /** The value as a live step would find it: by the name as written, else in capitals. */
  private Optional<String> value(String name) {
    return Optional.ofNullable(
        values.getOrDefault(name, values.get(name.toUpperCase(Locale.ROOT))));
  }

  @Override
  public String toString() {
    return "SecretValues" + values.keySet();
  }
}
