/** The MCP server: how tools and resources are declared, ordered and served over stdio. */
@NullMarked
package dev.devicedrive.server.mcp;

import org.jspecify.annotations.NullMarked;
