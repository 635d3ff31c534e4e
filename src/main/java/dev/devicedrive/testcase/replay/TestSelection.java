package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestFiles;
import dev.devicedrive.testcase.file.VariableCheck;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads and checks the tests that a request names, and picks those of its shard. */
record TestSelection(TestFiles files, RunRequest request) {
  /** Every shard checks all the tests, so that a mistake is the same in each. */
  List<TestCaseRun> runs(List<String> warnings) {
    Map<String, TestCase> tests = new LinkedHashMap<>();
    request
        .names()
        .forEach(name -> files.readAll(name).forEach(test -> tests.put(test.name(), test)));

    Set<String> onlyUsed =
        tests.values().stream()
            .flatMap(TestCase::usedTests)
            .map(TestCase::name)
            .collect(Collectors.toCollection(HashSet::new));
    request.names().stream().filter(files::isOneTest).map(files::name).forEach(onlyUsed::remove);
    List<TestCaseRun> all =
        tests.values().stream()
            .filter(test -> !onlyUsed.contains(test.name()) || standsAlone(test, warnings))
            .flatMap(test -> TestCaseRun.allOf(test, request.variables()).stream())
            .toList();
    // Dealt out by name, since two machines may list the same tests in another order.
    List<Integer> byName =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(Comparator.comparing(index -> all.get(index).test().name()))
            .toList();
    return IntStream.range(0, all.size())
        .filter(request.shard()::has)
        .map(byName::get)
        .sorted()
        .mapToObj(all::get)
        .toList();
  }

  /** Whether a file that others use is also a test: it has a start, and needs nothing of theirs. */
  private boolean standsAlone(TestCase test, List<String> warnings) {
    if (!test.rows().isEmpty()) {
      return true;
    }
    if (test.start().propertyNames().stream().allMatch("reset"::equals)) {
      return false;
    }
    try {
      VariableCheck.check(test, request.variables());
      return true;
    } catch (Failure needsItsUser) {
      warnings.add(
          "%s has a start, and was not run by itself. %s If it only holds shared steps, delete its start."
              .formatted(test.name(), needsItsUser.getMessage()));
      return false;
    }
  }
}
