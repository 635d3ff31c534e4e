package dev.devicedrive.device.provider;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a caller wants a session on.
 *
 * @param app a store reference, a URL, an installed app's id, or a local file, which is relative to
 *     the workspace
 * @param reset whether to erase the app's data first
 * @param capabilities the caller's own, prefixed or bare
 * @param intent what the session is for; may be empty
 * @param clientName the MCP client's name; may be empty
 */
public record StartRequest(
    @Nullable String udid,
    @Nullable String platformName,
    @Nullable String app,
    boolean reset,
    @Nullable String browserName,
    @Nullable Locale locale,
    ObjectNode capabilities,
    String intent,
    boolean liveView,
    boolean keepAlive,
    String clientName) {}
