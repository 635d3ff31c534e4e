package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestFiles;
import dev.devicedrive.testcase.file.VariableCheck;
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
  List<TestCaseRun> runs() {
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
            .filter(test -> !onlyUsed.contains(test.name()) || standsAlone(test))
            .flatMap(test -> TestCaseRun.allOf(test, request.variables()).stream())
            .toList();
    return IntStream.range(0, all.size()).filter(request.shard()::has).mapToObj(all::get).toList();
  }

  /** Whether a file that others use is also a test: it has a start, and needs nothing of theirs. */
  private boolean standsAlone(TestCase test) {
    if (!test.rows().isEmpty()) {
      return true;
    }
    try {
      VariableCheck.check(test, request.variables());
    } catch (Failure needsItsUser) {
      return false;
    }
    return test.start().propertyNames().stream().anyMatch(name -> !name.equals("reset"));
  }
}
