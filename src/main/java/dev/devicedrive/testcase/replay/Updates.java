package dev.devicedrive.testcase.replay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.testcase.file.Amendment;
import dev.devicedrive.testcase.file.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes to the tests' files the repairs of runs that passed, where the devices agree on them. */
record Updates(Redactor redactor) {

  /** Returns the files that changed, and says in {@code warnings} what was left as it was. */
  List<Path> write(List<Trial> trials, List<String> warnings) {
    List<Path> updated = new ArrayList<>();
    for (TestCase test : trials.stream().map(Trial::test).distinct().toList()) {
      List<Trial> own = trials.stream().filter(trial -> trial.test().equals(test)).toList();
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

  private boolean write(TestCase test, List<Trial> trials, List<String> warnings) {
    Map<Integer, List<Amendment>> bySteps =
        trials.stream()
            .flatMap(trial -> trial.amendments().stream())
            .collect(groupingBy(amendment -> amendment.step().number(), TreeMap::new, toList()));
    if (bySteps.isEmpty() && trials.stream().anyMatch(Updates::healed)) {
      warnings.add(
          test.name() + " was not updated: it healed only on another platform than its own.");
    }
    List<Amendment> agreed = new ArrayList<>();
    for (List<Amendment> offers : bySteps.values()) {
      // Only the recording's own device offers a new place.
      Amendment best =
          offers.stream()
              .max(Comparator.comparing(offer -> !offer.now().at().equals(offer.was().at())))
              .orElseThrow();
      if (offers.stream().anyMatch(offer -> !offer.target().equals(best.target()))) {
        warnings.add(leftOut(test, best, "the devices disagree"));
      } else if (holdsSecret(best)) {
        warnings.add(leftOut(test, best, "its control now shows a secret"));
      } else {
        agreed.add(best);
      }
    }
    List<Amendment> stale = agreed.isEmpty() ? List.of() : Amendment.write(test, agreed);
    stale.forEach(amendment -> warnings.add(leftOut(test, amendment, "it was edited meanwhile")));
    return stale.size() < agreed.size();
  }

  private boolean holdsSecret(Amendment amendment) {
    String words = amendment.target().orElse("") + "\n" + amendment.now().label();
    return !redactor.apply(words).equals(words);
  }

  private static boolean healed(Trial trial) {
    return trial.result().filter(result -> result.status() == Status.HEALED).isPresent();
  }

  private static String leftOut(TestCase test, Amendment amendment, String why) {
    return "Step %d of %s was not updated: %s."
        .formatted(amendment.step().number(), test.name(), why);
  }
}
