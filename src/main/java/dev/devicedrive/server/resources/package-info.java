/** The {@code automobile:} resources: their URIs, replies and notifications. */
@NullMarked
package dev.devicedrive.server.resources;

import org.jspecify.annotations.NullMarked;
