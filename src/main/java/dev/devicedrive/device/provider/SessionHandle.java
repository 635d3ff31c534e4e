package dev.devicedrive.device.provider;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that is known of a session once it has started. It is stored, so it holds no credential, and
 * is enough for another process to resume the session.
 *
 * @param requested the capabilities that were sent
 * @param granted the capabilities that came back
 * @param resume whatever else its provider needs to reach it again
 */
public record SessionHandle(
    String sessionId,
    @Nullable Long kobitonSessionId,
    Device device,
    ObjectNode requested,
    ObjectNode granted,
    @Nullable String liveViewUrl,
    Map<String, String> resume) {}
