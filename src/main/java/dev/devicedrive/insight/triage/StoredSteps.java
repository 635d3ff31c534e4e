package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.insight.history.SourceErrors;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Reads the iterations of a session that was driven from this workspace. */
final class StoredSteps {
  /** Only the start of such a message is ours; what follows may quote anything. */
  private static final Pattern W3C_ERROR =
      Pattern.compile(
          "The WebDriver server answered: (invalid selector|invalid argument|javascript error"
              + "|no such frame|no such window)\\b");

  private StoredSteps() {}

  static List<Attempt> of(SessionFolder folder, SourceErrors gaps) {
    int last = gaps.reading("store", () -> Optional.of(folder.lastIteration())).orElse(0);
    return IntStream.rangeClosed(1, last)
        .mapToObj(iteration -> gaps.reading("store", () -> attempt(folder, iteration)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Attempt> attempt(SessionFolder folder, int iteration) {
    JsonNode failure = folder.read(iteration, IterationFile.ERROR).orElseGet(Json::object);
    if (failure.isEmpty() && !Files.exists(folder.file(iteration, IterationFile.RESPONSE))) {
      return Optional.empty();
    }
    JsonNode request = folder.read(iteration, IterationFile.REQUEST).orElseGet(Json::object);
    JsonNode step = request.path("step");
    String action = step.path("action").asString(request.path("tool").asString("step"));
    String path = step.path("path").asString("");
    String message = failure.path("message").asString("");
    String code = failure.path("error").asString("");
    Matcher refusal = W3C_ERROR.matcher(message);
    return Optional.of(
        new Attempt(
            folder.file(iteration, IterationFile.ERROR).toString(),
            (action + " " + path).strip(),
            path,
            step.isObject() && !action.equals("wait"),
            code.equals("UPSTREAM_ERROR") && refusal.lookingAt() ? refusal.group(1) : code,
            message));
  }
}
