/** Kobiton's side: devices, reservations, apps and session records, over REST and MCP. */
@NullMarked
package dev.devicedrive.sandbox.cloud;

import org.jspecify.annotations.NullMarked;
