package dev.devicedrive.server.loop;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.screen.image.Picture;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a loop call shows the agent.
 *
 * @param failed whether {@code json} is a failure
 * @param afterwards work that must not delay the reply
 */
public record ScreenReply(
    ObjectNode json,
    Optional<RedactedText> list,
    Optional<Picture> picture,
    boolean failed,
    Runnable afterwards) {}
