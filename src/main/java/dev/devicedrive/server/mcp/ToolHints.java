package dev.devicedrive.server.mcp;

import dev.devicedrive.server.mcp.Tool.Trait;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A tool's annotations. The tool list costs tokens, so a hint is null, and is left out, where it
 * has the protocol's default or means nothing for a read-only tool. {@code readOnly} is always
 * sent, because Codex refuses a tool without it.
 */
record ToolHints(boolean readOnly, @Nullable Boolean destructive, @Nullable Boolean idempotent) {
  static ToolHints of(Tool tool) {
    Set<Trait> traits = tool.traits();
    if (traits.contains(Trait.READ_ONLY)) {
      return new ToolHints(true, null, null);
    }
    return new ToolHints(
        false,
        traits.contains(Trait.DESTRUCTIVE) ? null : false,
        traits.contains(Trait.IDEMPOTENT) ? true : null);
  }
}
