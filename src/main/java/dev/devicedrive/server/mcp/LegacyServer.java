package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.server.mcp.IncomingMessage.Request;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceTemplateSpecification;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.ProtocolVersions;
import io.modelcontextprotocol.util.McpUriTemplateManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Serves the revisions from 2024-11-05 to 2025-11-25, which begin with {@code initialize}. */
final class LegacyServer implements SdkServer {
  private static final List<String> LOG_LEVELS =
      List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

  private final ServerParts parts;
  private final ToolRunner toolRunner;
  private final LegacyTransport transport;
  private final McpAsyncServer server;

  /** Null until a handshake has succeeded. */
  private volatile @Nullable String agreedVersion;

  LegacyServer(ServerParts parts, ToolRunner toolRunner, LineWriter writer) {
    this.parts = parts;
    this.toolRunner = toolRunner;
    this.transport = new LegacyTransport(writer);
    var builder =
        McpServer.async(transport)
            .serverInfo(ServerParts.NAME, parts.version())
            .instructions(parts.instructions())
            .capabilities(
                McpSchema.ServerCapabilities.builder().tools(false).resources(true, false).build())
            .jsonMapper(MAPPER)
            .validateToolInputs(false)
            .jsonSchemaValidator(NO_VALIDATION)
            .uriTemplateManagerFactory(template -> new AnyUri());
    for (Tool tool : parts.tools()) {
      builder.toolCall(
          LegacyTypes.tool(tool, toolRunner.inputSchema(tool)),
          (exchange, request) -> Mono.fromSupplier(() -> call(tool, exchange, request)));
    }
    for (Resource resource : parts.resources().listed()) {
      if (resource.isTemplate()) {
        builder.resourceTemplates(
            new AsyncResourceTemplateSpecification(LegacyTypes.template(resource), this::read));
      } else {
        builder.resources(
            new AsyncResourceSpecification(LegacyTypes.resource(resource), this::read));
      }
    }
    this.server = builder.build();
  }

  boolean isInitialized() {
    return agreedVersion != null;
  }

  /** Only one revision has JSON-RPC batches. */
  boolean acceptsBatches() {
    return ProtocolVersions.MCP_2025_03_26.equals(agreedVersion);
  }

  @Override
  public Object answer(RunningRequest running) {
    Request request = running.request();
    Optional<String> problem = invalidParams(request);
    if (problem.isPresent()) {
      return LineWriter.error(request.id(), ErrorCodes.INVALID_PARAMS, problem.get());
    }
    Subscriptions subscriptions = parts.resources().subscriptions();
    switch (request.method()) {
      case "resources/subscribe" ->
          subscriptions.add(this, request.params().path("uri").asString());
      case "resources/unsubscribe" ->
          subscriptions.remove(this, request.params().path("uri").asString());
      default -> {}
    }
    McpSchema.JSONRPCResponse response = transport.answer(running);
    if (response.result() instanceof McpSchema.InitializeResult handshake) {
      transport.markInitialized();
      agreedVersion = handshake.protocolVersion();
    }
    return response;
  }

  @Override
  public void resourceUpdated(String uri) {
    server.notifyResourcesUpdated(new McpSchema.ResourcesUpdatedNotification(uri)).subscribe();
  }

  /** The mistakes that the SDK would accept, report as an internal error, or not explain. */
  private Optional<String> invalidParams(Request request) {
    JsonNode uri = request.params().path("uri");
    return switch (request.method()) {
      case "tools/call" ->
          parts.tool(request.text("name")).isPresent()
              ? Optional.empty()
              : Optional.of(parts.unknownToolMessage(request.text("name")));
      case "resources/read", "resources/subscribe", "resources/unsubscribe" ->
          uri.isString() && !uri.asString().isBlank()
              ? Optional.empty()
              : Optional.of("\"uri\" is required.");
      case "logging/setLevel" ->
          LOG_LEVELS.contains(request.text("level"))
              ? Optional.empty()
              : Optional.of("\"level\" must be one of " + String.join(", ", LOG_LEVELS) + ".");
      default -> Optional.empty();
    };
  }

  private McpSchema.CallToolResult call(
      Tool tool, McpAsyncServerExchange exchange, McpSchema.CallToolRequest request) {
    McpSchema.Implementation client = exchange.getClientInfo();
    return LegacyTypes.result(
        toolRunner.call(
            tool,
            request.arguments(),
            client == null ? null : client.name(),
            LegacyTransport.running(exchange)));
  }

  private Mono<McpSchema.ReadResourceResult> read(
      McpAsyncServerExchange exchange, McpSchema.ReadResourceRequest request) {
    try {
      return Mono.just(
          LegacyTypes.result(request.uri(), parts.resources().reader().apply(request.uri())));
    } catch (Cancelled e) {
      return Mono.error(e);
    } catch (Exception | Error e) {
      ExceptionMapper.RpcError error =
          new ExceptionMapper(parts.redactor()).readError(e, ErrorCodes.RESOURCE_NOT_FOUND);
      return Mono.error(
          McpError.builder(error.code()).message(error.message()).data(error.data()).build());
    }
  }

  /**
   * Sends every URI to our reader, because the SDK's matcher handles neither queries nor file
   * paths.
   */
  private static final class AnyUri implements McpUriTemplateManager {
    @Override
    public boolean matches(String uri) {
      return true;
    }

    @Override
    public boolean isUriTemplate(String uri) {
      return false;
    }

    @Override
    public List<String> getVariableNames() {
      return List.of();
    }

    @Override
    public Map<String, String> extractVariableValues(String uri) {
      return Map.of();
    }
  }
}
