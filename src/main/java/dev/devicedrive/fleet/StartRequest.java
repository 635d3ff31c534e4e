package dev.devicedrive.fleet;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a caller wants a session on.
 *
 * @param app a store reference, a URL, or a local file, which is relative to the workspace
 * @param capabilities the caller's own, prefixed or bare
 * @param intent what the session is for; may be empty
 * @param clientName the MCP client's name; may be empty
 */
public record StartRequest(
    @Nullable String udid,
    @Nullable String platformName,
    @Nullable String app,
    @Nullable String browserName,
    ObjectNode capabilities,
    String intent,
    boolean liveView,
    boolean keepAlive,
    String clientName) {}
