package dev.devicedrive.server.intent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The command {@code hook validate-userintent}. */
public final class IntentHook {
  private static final String NAME = "validate-userintent";

  private IntentHook() {}

  /**
   * Reads a host's PreToolUse event and writes a denial if the policy objects. Writes nothing for a
   * call that passes, for input that is no such event, and for any other hook's name.
   */
  public static void run(String name, InputStream in, OutputStream out, Settings settings) {
    if (!name.equals(NAME)) {
      return;
    }
    try {
      Optional<String> objection =
          Json.parse(in.readAllBytes())
              .map(event -> event.path("tool_input"))
              .filter(JsonNode::isObject)
              .flatMap(arguments -> objection(arguments.path(IntentPolicy.ARGUMENT), settings));
      if (objection.isPresent()) {
        out.write(denial(objection.get()).getBytes(UTF_8));
        out.flush();
      }
    } catch (IOException unreadable) {
      // Silence leaves the decision to the server, which holds the same policy.
    }
  }

  private static Optional<String> objection(JsonNode value, Settings settings) {
    return value.isContainer()
        ? Optional.of(IntentPolicy.NOT_TEXT)
        : IntentPolicy.of(settings).objection(Json.text(value).orElse(""));
  }

  /** No objection holds a character that JSON would escape. */
  private static String denial(String objection) {
    return """
    {"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",\
    "permissionDecisionReason":"REASON"}}
    """
        .replace("REASON", objection);
  }
}
