package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.VariableCheck;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A test with the values of one run.
 *
 * @param row which row of its data, from 1; null for a test without data
 * @param values that row's, and over them the caller's
 */
public record TestCaseRun(TestCase test, @Nullable Integer row, Map<String, String> values) {
  /** One for each row, each checked. A failure names the file, the line and the row. */
  public static List<TestCaseRun> allOf(TestCase test, Map<String, String> given) {
    List<TestCaseRun> runs = new ArrayList<>();
    for (Map<String, String> row :
        test.rows().isEmpty() ? List.of(Map.<String, String>of()) : test.rows()) {
      Map<String, String> values = new LinkedHashMap<>(row);
      values.putAll(given);
      runs.add(new TestCaseRun(test, test.rows().isEmpty() ? null : runs.size() + 1, values));
      try {
        VariableCheck.check(test, values);
      } catch (Failure failure) {
        throw test.rows().isEmpty()
            ? failure
            : failure.at("Row %d of the data".formatted(runs.size()));
      }
    }
    return runs;
  }

  /** Its variables, with a new {@code unique} each time. */
  Variables newVariables() {
    return Variables.withUnique(UUID.randomUUID().toString(), values);
  }
}
