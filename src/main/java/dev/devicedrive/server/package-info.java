/** The MCP server and the command line. */
@NullMarked
package dev.devicedrive.server;

import org.jspecify.annotations.NullMarked;
