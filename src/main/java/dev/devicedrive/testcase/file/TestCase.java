package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.step.WaitStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/**
 * A saved test, checked in full.
 *
 * @param name its file's path under {@code tests/}, without {@code .json}
 * @param intent what it is for; may be empty
 * @param start arguments of {@code startSession}: udid, platformName, app, reset (always there),
 *     browserName, url and capabilities. Their texts may hold a {@link
 *     SecretPlaceholders#PLACEHOLDER}
 * @param screens what the recording saw, by the names that steps use; a name may be missing
 */
public record TestCase(
    String name,
    Path file,
    String intent,
    ObjectNode start,
    List<TestStep> steps,
    Map<String, RecordedScreen> screens) {

  /** The names of the secrets that it needs, without their prefix. */
  public Set<String> secrets() {
    Set<String> names = new TreeSet<>(SecretPlaceholders.namedIn(Json.compact(start)));
    steps.forEach(step -> names.addAll(step.secrets()));
    return names;
  }

  /** The name of each screen that the test mentions. */
  public Set<String> screenNames() {
    Set<String> names = new TreeSet<>(screens.keySet());
    for (TestStep step : steps) {
      step.screen().ifPresent(names::add);
      step.then().ifPresent(names::add);
    }
    return names;
  }

  /**
   * The screen to wait for after a step. None where the next step checks the screen itself, since
   * what the recording saw in between may have been transient, such as a loading screen.
   */
  public Optional<String> outcome(TestStep step) {
    boolean checkedNext =
        steps.stream()
            .skip(step.number())
            .filter(next -> !(next.step() instanceof WaitStep) || next.then().isPresent())
            .limit(1)
            .anyMatch(TestStep::checksScreen);
    return checkedNext ? Optional.empty() : step.then();
  }
}
