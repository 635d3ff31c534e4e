package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.SecretValues;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestFiles;
import dev.devicedrive.testcase.file.VariableCheck;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plays a saved test's steps in an agent's session, for a live {@code use}. */
public record SharedSteps(TestFiles files, SecretValues secrets, Time time) {
  /**
   * What came of the steps.
   *
   * @param results one for each that was carried out or skipped, up to any failure
   * @param skipped whether the {@code use} was optional, and no required step was carried out
   * @param hints what was healed or skipped among them
   */
  public record Played(
      List<StepResult> results, boolean skipped, List<String> hints, Optional<Failure> failure) {}

  /**
   * Checks a batch before any of it is sent, and reads the tests that it uses.
   *
   * @return those tests, by the index of their step
   */
  public Map<Integer, TestCase> check(List<StepTemplate> batch, Variables variables) {
    Variables trial = variables.copy();
    Map<Integer, TestCase> used = new HashMap<>();
    for (int index = 0; index < batch.size(); index++) {
      StepTemplate step = batch.get(index);
      try {
        if (step.outline().step() instanceof UseStep use) {
          TestCase test = files.readUsed(use.test(), List.of());
          used.put(index, test);
          secrets.require(
              Stream.concat(
                  step.secretNames().stream()
                      .map(name -> name.substring(Settings.SECRET_PREFIX.length())),
                  test.steps().stream().flatMap(inner -> inner.secrets().stream())),
              "nothing was sent");
        }
        VariableCheck.check(step, Optional.ofNullable(used.get(index)), trial);
      } catch (Failure failure) {
        throw failure.at("Step " + (index + 1)).with("done", 0);
      }
    }
    return used;
  }

  /** {@code number} is that of the {@code use} in its batch. */
  public Played play(
      TestCase test,
      WrittenStep use,
      int number,
      Variables variables,
      LockedSession session,
      Progress progress) {
    Playback playback = new Playback(session, time, secrets, progress);
    boolean skipped = false;
    Optional<Failure> failure = Optional.empty();
    try {
      skipped =
          !new StepPlayer(
                  test,
                  variables.with(((UseStep) use.step()).with()),
                  playback,
                  Optional.of(number))
              .playUsed(use.isOptional());
    } catch (Failure stopped) {
      failure = Optional.of(stopped);
    }

    List<String> hints =
        Stream.concat(
                playback.repairs().stream()
                    .map(repair -> "Healed: " + ResultSummary.repair(repair) + "."),
                playback.skipped().stream().map(line -> "Skipped: " + line + "."))
            .toList();
    return new Played(playback.results(), skipped, hints, failure);
  }
}
