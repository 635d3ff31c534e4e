package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceTemplateSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.util.McpUriTemplateManager;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The SDK's classic server, with our tools and resources in it. */
final class SdkServer {
  private final ServerParts parts;
  private final ToolRunner toolRunner;
  private final SdkTransport transport;

  /** {@code handshake} is the client's {@code initialize}, which has already been answered. */
  SdkServer(
      ServerParts parts, ToolRunner toolRunner, LineWriter lineWriter, RunningRequest handshake) {
    this.parts = parts;
    this.toolRunner = toolRunner;
    this.transport = new SdkTransport(lineWriter);
    var server =
        McpServer.sync(transport)
            .serverInfo(Greeting.NAME, parts.version())
            .capabilities(
                McpSchema.ServerCapabilities.builder().tools(false).resources(true, false).build())
            .immediateExecution(true)
            .jsonMapper(transport.mapper())
            // Arguments are read leniently, and the SDK's validator is slow to load.
            .validateToolInputs(false)
            .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(null))
            .uriTemplateManagerFactory(template -> new AnyUri());
    for (Tool tool : parts.tools()) {
      server.toolCall(SdkTypes.tool(tool), (exchange, request) -> call(tool, exchange));
    }
    for (Resource resource : parts.resources().listed()) {
      if (resource.isTemplate()) {
        server.resourceTemplates(
            new SyncResourceTemplateSpecification(SdkTypes.template(resource), this::read));
      } else {
        server.resources(new SyncResourceSpecification(SdkTypes.resource(resource), this::read));
      }
    }
    server.build();
    initialize(handshake);
  }

  /** Shows the SDK only what we use of the handshake, so that no client's extras can fail it. */
  private void initialize(RunningRequest job) {
    JsonNode given = job.request().params();
    ObjectNode params = Json.object();
    params.put("protocolVersion", Json.text(given.path("protocolVersion")).orElse("none"));
    params.putObject("capabilities");
    params
        .putObject("clientInfo")
        .put("name", Json.text(given.at("/clientInfo/name")).orElse("unknown"))
        .put("version", Json.text(given.at("/clientInfo/version")).orElse("unknown"));
    transport.answer(job, params);
    transport.markInitialized();
  }

  /** A tool's arguments bypass the SDK: they may hold a password, and it logs what it is given. */
  Object answer(RunningRequest job) {
    return transport.answer(
        job, Json.object().setAll(job.request().params()).without(List.of("arguments", "_meta")));
  }

  private McpSchema.CallToolResult call(Tool tool, McpSyncServerExchange exchange) {
    RunningRequest job = SdkTransport.job(exchange);
    RedactedReply reply =
        toolRunner.call(
            tool, job.request().params(), job.progress(), exchange.getClientInfo().name());
    job.afterSend(reply.afterSend());
    return SdkTypes.result(reply);
  }

  private McpSchema.ReadResourceResult read(
      McpSyncServerExchange exchange, McpSchema.ReadResourceRequest request) {
    try {
      return SdkTypes.result(request.uri(), parts.resources().reader().apply(request.uri()));
    } catch (Cancelled e) {
      throw e;
    } catch (Exception | Error e) {
      Redactor redactor = parts.redactor();
      Failure failure = new ExceptionMapper(redactor).explain(e);
      int code =
          switch (failure.code()) {
            case NOT_FOUND -> ErrorCodes.RESOURCE_NOT_FOUND;
            case BAD_INPUT -> ErrorCodes.INVALID_PARAMS;
            default -> ErrorCodes.INTERNAL_ERROR;
          };
      // Hosts show the model only the message, so the next step is in it too.
      throw McpError.builder(code)
          .message(redactor.apply(failure.getMessage() + " " + failure.next()))
          .data(redactor.apply(failure.toJson()))
          .build();
    }
  }

  /** Sends every URI to the one reader: the SDK's matcher knows neither queries nor paths. */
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
