/** Kobiton's REST routes and hosted MCP endpoint, read leniently. */
@NullMarked
package dev.devicedrive.device.kobiton.api;

import org.jspecify.annotations.NullMarked;
