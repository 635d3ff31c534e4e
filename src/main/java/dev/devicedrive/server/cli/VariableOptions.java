package dev.devicedrive.server.cli;

import dev.devicedrive.core.Failure;
import dev.devicedrive.step.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code --var} option. */
final class VariableOptions {
  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "A variable for every test. It wins over a test's data.")
  private List<String> given = new ArrayList<>();

  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : given) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw Failure.badInput(
            "A --var has no equals sign.", "Write --var NAME=VALUE, once for each variable.");
      }
      values.put(Variables.checkedName("--var", parts[0]), parts[1]);
    }
    return values;
  }
}
