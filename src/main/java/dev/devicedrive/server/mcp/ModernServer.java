package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Json;
import dev.devicedrive.server.mcp.IncomingMessage.Request;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResource;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.McpChangeFeed;
import io.modelcontextprotocol.modern.server.feature.ResourceTemplatesPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesFeature;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import io.modelcontextprotocol.modern.server.feature.ServerChange;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Serves revision 2026-07-28, which has no handshake: each request describes its client in {@code
 * _meta}.
 */
final class ModernServer implements SdkServer {
  private static final String RUNNING = "running";

  /** Clients may not cache the lists, which follow this process's settings and version. */
  private static final long CACHE_MILLIS = 0;

  private final ServerParts parts;
  private final ToolRunner toolRunner;
  private final LineWriter writer;
  private final McpChangeFeed changes = new McpChangeFeed();
  private final McpServer server;

  /** The open {@code subscriptions/listen} requests. Only the reading thread uses this list. */
  private final List<Listener> listeners = new ArrayList<>();

  private record Listener(JsonNode id, Disposable stream) {}

  ModernServer(ServerParts parts, ToolRunner toolRunner, LineWriter writer) {
    this.parts = parts;
    this.toolRunner = toolRunner;
    this.writer = writer;
    this.server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder(ServerParts.NAME, parts.version()).build())
            .instructions(parts.instructions())
            .jsonMapper(MAPPER)
            .feature(
                ToolsFeature.ofAsync(
                    new ToolRepository(), MAPPER, NO_VALIDATION, CACHE_MILLIS, CacheScope.PRIVATE))
            .feature(
                ResourcesFeature.ofAsync(
                    new ResourceRepository(), MAPPER, CACHE_MILLIS, CacheScope.PRIVATE))
            .subscriptions(changes)
            .requestStateCodec(new NoRequestState())
            .build();
  }

  @Override
  public Object answer(RunningRequest running) {
    return response(handle(running));
  }

  /**
   * Opens the stream of a {@code subscriptions/listen} request, which lasts until {@link #cancel}
   * or {@link #close}. If the request is invalid, {@code refuse} gets the error response.
   */
  void listen(RunningRequest running, Consumer<Object> refuse) {
    McpTransportResponse outcome = handle(running);
    if (!(outcome instanceof McpTransportResponse.Streaming streaming)) {
      refuse.accept(response(outcome));
      return;
    }
    Subscriptions subscriptions = parts.resources().subscriptions();
    List<String> uris =
        running
            .request()
            .params()
            .at("/notifications/resourceSubscriptions")
            .valueStream()
            .flatMap(uri -> Json.text(uri).stream())
            .toList();
    uris.forEach(uri -> subscriptions.add(running, uri));
    Disposable stream =
        streaming
            .messages()
            .doFinally(signal -> uris.forEach(uri -> subscriptions.remove(running, uri)))
            .subscribe(writer::send);
    listeners.add(new Listener(running.request().id(), stream));
  }

  /** Ends the stream of the listen request with this id, if there is one, without a response. */
  void cancel(JsonNode id) {
    listeners.stream()
        .filter(listener -> listener.id().equals(id))
        .forEach(listener -> listener.stream().dispose());
    listeners.removeIf(listener -> listener.id().equals(id));
  }

  /** Answers each open listen request, which tells the client that its stream ended on purpose. */
  synchronized void close() {
    server.closeGracefully();
  }

  /** Synchronized, because the SDK's feed busy-waits while another thread is broadcasting. */
  @Override
  public synchronized void resourceUpdated(String uri) {
    changes.broadcast(new ServerChange.ResourceUpdated(uri));
  }

  private McpTransportResponse handle(RunningRequest running) {
    Request request = running.request();
    McpTransportContext context =
        McpTransportContext.create(
            Map.of(RUNNING, running, McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED));
    // Unlike block(), join() does not give up when a cancel interrupts the thread.
    return server
        .handle(
            context,
            new JsonRpc.JSONRPCRequest(request.method(), request.sdkId(), request.sdkParams()))
        .toFuture()
        .join();
  }

  private static JsonRpc.JSONRPCResponse response(McpTransportResponse outcome) {
    return outcome instanceof McpTransportResponse.Result result
        ? result.response()
        : ((McpTransportResponse.Error) outcome).response();
  }

  /** Runs a handler on the request's own thread. A cancel is not a fault for the SDK to log. */
  private static <T> Mono<McpAsyncResponse<T>> run(Supplier<T> handler) {
    try {
      return Mono.just(McpAsyncResponse.result(handler.get()));
    } catch (Cancelled e) {
      return Mono.error(new McpException(ErrorCodes.INTERNAL_ERROR, "The request was cancelled."));
    }
  }

  /**
   * No tool asks the client for input, so no request state is ever issued. The SDK's default codec
   * would make a signing key for it and log a warning at every start.
   */
  private static final class NoRequestState implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext context, String state) {
      throw new UnsupportedOperationException("This server issues no request state");
    }

    /** Null has the SDK refuse the request. */
    @Override
    public @Nullable String open(McpRequestContext context, String sealed) {
      return null;
    }
  }

  private final class ToolRepository implements McpAsyncToolRepository {
    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
      return Mono.just(ToolsPage.of(parts.tools().stream().map(this::definition).toList()));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
      Tool tool =
          parts
              .tool(name)
              .orElseThrow(() -> McpException.invalidParams(parts.unknownToolMessage(name)));
      return Mono.just(
          McpAsyncTool.of(
              definition(tool), (unused, request) -> run(() -> call(tool, context, request))));
    }

    private McpSchema.Tool definition(Tool tool) {
      return ModernTypes.tool(tool, toolRunner.inputSchema(tool));
    }

    private McpSchema.CallToolOutcome call(
        Tool tool, McpRequestContext context, McpSchema.CallToolRequest request) {
      McpSchema.Implementation client = context.clientInfo();
      RunningRequest running = (RunningRequest) context.transportContext().get(RUNNING);
      return ModernTypes.result(
          toolRunner.call(
              tool, request.arguments(), client == null ? null : client.name(), running));
    }
  }

  private final class ResourceRepository implements McpAsyncResourceRepository {
    @Override
    public Mono<ResourcesPage> list(McpRequestContext context, @Nullable String cursor) {
      return Mono.just(
          ResourcesPage.of(
              parts.resources().listed().stream()
                  .filter(resource -> !resource.isTemplate())
                  .map(ModernTypes::resource)
                  .toList()));
    }

    @Override
    public Mono<ResourceTemplatesPage> listTemplates(
        McpRequestContext context, @Nullable String cursor) {
      return Mono.just(
          ResourceTemplatesPage.of(
              parts.resources().listed().stream()
                  .filter(Resource::isTemplate)
                  .map(ModernTypes::template)
                  .toList()));
    }

    @Override
    public Mono<McpAsyncResource> find(McpRequestContext context, String uri) {
      return Mono.just(McpAsyncResource.of((unused, request) -> run(() -> read(uri))));
    }

    @Override
    public boolean supportsSubscribe() {
      return true;
    }

    private McpSchema.ReadResourceOutcome read(String uri) {
      try {
        return ModernTypes.result(uri, parts.resources().reader().apply(uri));
      } catch (Cancelled e) {
        throw e;
      } catch (Exception | Error e) {
        ExceptionMapper.RpcError error =
            new ExceptionMapper(parts.redactor()).readError(e, ErrorCodes.INVALID_PARAMS);
        throw new McpException(error.code(), error.message(), error.data());
      }
    }
  }
}
