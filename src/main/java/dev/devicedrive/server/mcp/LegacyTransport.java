package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.server.mcp.IncomingMessage.Request;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;

/**
 * Makes the SDK's session a plain function from a request to its response, run on the caller's
 * thread. The SDK's own stdio transport exits on a bad line, loses replies at the end of input and
 * cannot cancel, so reading, threads and writing are all ours.
 */
final class LegacyTransport implements McpServerTransportProvider, McpServerTransport {
  /** Oldest first. The SDK offers the last one to a client that asks for none of them. */
  static final List<String> VERSIONS =
      List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);

  private static final String CALL = "call";

  private final LineWriter writer;
  private @Nullable McpServerSession session;

  /** Travels with a request through the SDK, so that even two requests with one id stay apart. */
  private record Call(
      RunningRequest running, AtomicReference<McpSchema.JSONRPCResponse> response) {}

  LegacyTransport(LineWriter writer) {
    this.writer = writer;
  }

  /** The request for which the SDK has called a handler. */
  static RunningRequest running(McpAsyncServerExchange exchange) {
    return ((Call) exchange.transportContext().get(CALL)).running();
  }

  McpSchema.JSONRPCResponse answer(RunningRequest running) {
    Request request = running.request();
    Call call = new Call(running, new AtomicReference<>());
    McpTransportContext carrier = McpTransportContext.create(Map.of(CALL, call));
    await(
        session()
            .handle(
                new McpSchema.JSONRPCRequest(
                    request.method(), request.sdkId(), request.sdkParams()))
            .contextWrite(context -> context.put(McpTransportContext.KEY, carrier)));
    return Objects.requireNonNull(call.response().get(), "The SDK gave no response");
  }

  /** The SDK holds every request until it gets this notification, which a piped script may omit. */
  void markInitialized() {
    await(
        session()
            .handle(new McpSchema.JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED)));
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(this);
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.deferContextual(
        context -> {
          if (message instanceof McpSchema.JSONRPCResponse response) {
            McpTransportContext carrier = context.get(McpTransportContext.KEY);
            ((Call) carrier.get(CALL)).response().set(response);
          } else {
            writer.send(message);
          }
          return Mono.empty();
        });
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return session().sendNotification(method, params);
  }

  @Override
  public Mono<Void> notifyClient(String sessionId, String method, Object params) {
    return notifyClients(method, params);
  }

  /** The SDK reads the parameters of {@code initialize} with this. */
  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    try {
      return Json.MAPPER.convertValue(data, Json.MAPPER.constructType(type.getType()));
    } catch (JacksonException e) {
      String field =
          e.getPath().stream()
              .map(JacksonException.Reference::getPropertyName)
              .filter(Objects::nonNull)
              .collect(Collectors.joining("."));
      throw McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
          .message(Json.quote(field) + " does not have the type that MCP gives it.")
          .build();
    }
  }

  @Override
  public List<String> protocolVersions() {
    return VERSIONS;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  @Override
  public void close() {}

  private McpServerSession session() {
    return Objects.requireNonNull(session, "No server was built on this transport");
  }

  /** Unlike {@code block}, this does not give up when a cancel interrupts the thread. */
  private static void await(Mono<Void> work) {
    work.toFuture().join();
  }
}
