package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Progress;
import java.util.Optional;

/**
 * One call of a tool.
 *
 * @param args the tool's own arguments, without {@code userIntent}
 * @param clientName the name that the host gave when it connected, such as {@code claude-code}
 */
public record ToolCall(
    Fields args, Progress progress, String clientName, Optional<String> userIntent) {}
