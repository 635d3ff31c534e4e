/** The {@code automobile:} resources: their URIs, replies and notifications. */
@NullMarked
package dev.devicedrive.mcp.resources;

import org.jspecify.annotations.NullMarked;
