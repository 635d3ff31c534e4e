package dev.devicedrive.replay.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/**
 * A saved test, checked in full.
 *
 * @param name its file's path under {@code tests/}, without {@code .json}
 * @param intent what it is for; may be empty
 * @param start arguments of {@code startSession}: udid, platformName, app, browserName, url and
 *     capabilities. Their texts may hold a {@link Secrets#PLACEHOLDER}
 * @param screens what the recording saw, by the names that steps use; a name may be missing
 */
public record TestCase(
    String name,
    Path file,
    String intent,
    ObjectNode start,
    List<TestStep> steps,
    Map<String, KnownScreen> screens) {

  /** The names of the secrets that it needs, without their prefix. */
  public Set<String> secrets() {
    Set<String> names = new TreeSet<>(Secrets.namedIn(start));
    steps.forEach(step -> step.secret().ifPresent(names::add));
    return names;
  }
}
