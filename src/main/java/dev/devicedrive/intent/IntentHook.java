package dev.devicedrive.intent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The command {@code hook validate-userintent}. A host waits for it before a tool call, so it keeps
 * to the streaming parser, which loads few classes.
 */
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
    try (JsonParser event = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
      Optional<String> objection = inEvent(event, IntentPolicy.of(settings));
      if (objection.isPresent()) {
        out.write(denial(objection.get()).getBytes(UTF_8));
        out.flush();
      }
    } catch (JacksonException | IOException unreadable) {
      // Silence leaves the decision to the server, which holds the same policy.
    }
  }

  private static Optional<String> inEvent(JsonParser event, IntentPolicy policy) {
    Optional<String> objection = Optional.empty();
    if (event.nextToken() != JsonToken.START_OBJECT) {
      return objection;
    }
    for (String field = event.nextName(); field != null; field = event.nextName()) {
      if (event.nextToken() == JsonToken.START_OBJECT && field.equals("tool_input")) {
        objection = inArguments(event, policy);
      } else {
        event.skipChildren();
      }
    }
    return event.nextToken() == null ? objection : Optional.empty();
  }

  /** Where a name is repeated the last value counts, as it does in the server. */
  private static Optional<String> inArguments(JsonParser arguments, IntentPolicy policy) {
    Optional<String> objection = policy.objection("");
    for (String name = arguments.nextName(); name != null; name = arguments.nextName()) {
      JsonToken value = arguments.nextToken();
      if (name.equals(IntentPolicy.ARGUMENT)) {
        objection =
            value.isStructStart()
                ? Optional.of(IntentPolicy.NOT_TEXT)
                : policy.objection(value == JsonToken.VALUE_NULL ? "" : arguments.getString());
      }
      arguments.skipChildren();
    }
    return objection;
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
