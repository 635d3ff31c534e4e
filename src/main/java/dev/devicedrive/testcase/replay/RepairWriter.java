package dev.devicedrive.testcase.replay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.testcase.file.FileRepair;
import dev.devicedrive.testcase.file.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes to the tests' files the repairs of runs that passed, where the devices agree on them. */
record RepairWriter(Redactor redactor) {

  /** Returns the files that changed, and says in {@code warnings} what was left as it was. */
  List<Path> write(List<TestExecution> executions, List<String> warnings) {
    List<Path> updated = new ArrayList<>();
    executions.stream()
        .filter(RepairWriter::healed)
        .map(execution -> execution.test().name())
        .distinct()
        .filter(
            name ->
                executions.stream()
                    .noneMatch(
                        other ->
                            other.test().name().equals(name) && !other.fileRepairs().isEmpty()))
        .forEach(
            name ->
                warnings.add(
                    name + " was not updated: it healed only on another platform than its own."));

    Map<Path, List<FileRepair>> byFile =
        executions.stream()
            .flatMap(execution -> execution.fileRepairs().stream())
            .collect(
                groupingBy(fileRepair -> fileRepair.test().file(), LinkedHashMap::new, toList()));
    for (List<FileRepair> own : byFile.values()) {
      TestCase test = own.get(0).test();
      try {
        if (write(test, own, warnings)) {
          updated.add(test.file());
        }
      } catch (Failure failure) {
        warnings.add(test.name() + " was not updated. " + failure.getMessage());
      }
    }
    return updated;
  }

  private boolean write(TestCase test, List<FileRepair> offered, List<String> warnings) {
    Map<Integer, List<FileRepair>> bySteps =
        offered.stream()
            .collect(groupingBy(fileRepair -> fileRepair.step().number(), TreeMap::new, toList()));

    List<FileRepair> agreed = new ArrayList<>();
    for (List<FileRepair> offers : bySteps.values()) {
      // Only the recording's own device proposes a new position.
      FileRepair best =
          offers.stream()
              .max(Comparator.comparing(offer -> !offer.now().at().equals(offer.was().at())))
              .orElseThrow();
      if (best.replacesVariable()) {
        warnings.add(leftOut(test, best, "it names its control with a variable"));
      } else if (offers.stream().anyMatch(offer -> !offer.target().equals(best.target()))) {
        warnings.add(leftOut(test, best, "the devices disagree"));
      } else if (holdsSecret(best)) {
        warnings.add(leftOut(test, best, "its control now shows a secret"));
      } else {
        agreed.add(best);
      }
    }
    List<FileRepair> stale = agreed.isEmpty() ? List.of() : FileRepair.write(test, agreed);
    stale.forEach(fileRepair -> warnings.add(leftOut(test, fileRepair, "it was edited meanwhile")));
    return stale.size() < agreed.size();
  }

  private boolean holdsSecret(FileRepair fileRepair) {
    String words = fileRepair.target().orElse("") + "\n" + fileRepair.now().label();
    return !redactor.apply(words).equals(words);
  }

  private static boolean healed(TestExecution execution) {
    return execution.result().filter(result -> result.status() == Status.HEALED).isPresent();
  }

  private static String leftOut(TestCase test, FileRepair fileRepair, String why) {
    return "Step %d of %s was not updated: %s."
        .formatted(fileRepair.step().number(), test.name(), why);
  }
}
