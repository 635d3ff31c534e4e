package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.server.intent.IntentPolicy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a {@link StdioServer} is made of.
 *
 * @param openSessionKey maps either spelling of an open session's id to one key, and any other id
 *     to nothing. It runs on the thread that reads the input, so it must not wait.
 * @param notice asked after each call; what it gives is added to that reply as {@code notice}
 */
public record ServerParts(
    String version,
    List<Tool> tools,
    Resources resources,
    Function<String, Optional<String>> openSessionKey,
    Redactor redactor,
    IntentPolicy policy,
    Supplier<Optional<String>> notice) {
  public ServerParts {
    tools = List.copyOf(tools);
  }
}
