package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;

/**
 * One of the MCP SDK's two servers, with our tools and resources in it. The specification calls the
 * revisions that begin with {@code initialize} "legacy", and those from 2026-07-28 on "modern".
 */
sealed interface SdkServer permits LegacyServer, ModernServer {
  McpJsonMapper MAPPER = new JacksonMcpJsonMapper(Json.MAPPER);

  /**
   * Handlers read their arguments leniently and explain a bad one, so the SDK must not refuse it.
   */
  JsonSchemaValidator NO_VALIDATION = (schema, value) -> ValidationResponse.asValid(null);

  /** Runs the request on this thread, and returns the JSON-RPC response for the caller to send. */
  Object answer(RunningRequest running);

  /** Notifies the client, if it has subscribed to this URI through this server. */
  void resourceUpdated(String uri);
}
