package dev.devicedrive.server.mcp;

import java.util.List;
import java.util.function.Function;

/**
 * The server's resources.
 *
 * @param reader is given every URI as the client wrote it, listed or not, and routes it itself. A
 *     {@link dev.devicedrive.core.Failure} becomes a JSON-RPC error: -32002 (-32602 from revision
 *     2026-07-28 on) for {@code NOT_FOUND}, -32602 for {@code BAD_INPUT}, else -32603.
 */
public record Resources(
    List<Resource> listed, Function<String, ResourceContents> reader, Subscriptions subscriptions) {
  public Resources {
    listed = List.copyOf(listed);
  }
}
