package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Target;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Step;
import java.util.Optional;

/**
 * One step of a test. Its target is never a ref.
 *
 * @param number its place in the test, from 1
 * @param line its line in the file
 * @param screen the name of the screen on which it is taken
 * @param then the name of the screen that follows, where that is another
 */
public record TestStep(
    int number, int line, Step step, Optional<String> screen, Optional<String> then) {

  /** Its target, unless it has none or names a point. */
  public Optional<Target.Query> query() {
    return step.target().filter(Target.Query.class::isInstance).map(Target.Query.class::cast);
  }

  /** Whether it names a point, which means something only on a screen of the recorded size. */
  public boolean usesPoints() {
    return step.action() == Action.GESTURE || step.json().has("x") || step.json().has("toX");
  }

  /** Whether it fails on a wrong screen before it acts. Any screen lacks what is to be gone. */
  boolean checksScreen() {
    return switch (step.action()) {
      case EXPECT -> !step.json().path("state").asString("").equalsIgnoreCase("gone");
      case WAIT -> then.isPresent();
      default -> screen.isPresent();
    };
  }

  /**
   * Whether a {@link SecretPlaceholders#PLACEHOLDER} in it stands for a secret, and not for itself.
   */
  public boolean mayHoldPlaceholders() {
    return step.action() == Action.OPEN_URL;
  }

  /** The name of the secret that it types, without the prefix. */
  public Optional<String> secret() {
    return Json.text(step.json().path("secret"))
        .filter(name -> !name.isBlank())
        .map(SecretPlaceholders::bare);
  }
}
