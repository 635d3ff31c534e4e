package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Makes the SDK's session a plain function from a request to its response, run on the caller's
 * thread. The SDK's own stdio transport exits on a bad line, loses replies at the end of input and
 * cannot cancel, so reading, threads and writing are all ours.
 */
final class SdkTransport implements McpServerTransportProvider, McpServerTransport {
  private static final String TRIP = "trip";

  private final McpJsonMapper mapper = new JacksonMcpJsonMapper(Json.MAPPER);
  private final LineWriter lineWriter;
  private @Nullable McpServerSession session;

  /** Travels with a request through the SDK, so that even two requests with one id stay apart. */
  private record Trip(RunningRequest job, AtomicReference<McpSchema.JSONRPCMessage> response) {}

  SdkTransport(LineWriter lineWriter) {
    this.lineWriter = lineWriter;
  }

  /** The job for which the SDK has called a handler. */
  static RunningRequest job(McpSyncServerExchange exchange) {
    return ((Trip) exchange.transportContext().get(TRIP)).job();
  }

  McpJsonMapper mapper() {
    return mapper;
  }

  McpSchema.JSONRPCMessage answer(RunningRequest job, JsonNode params) {
    JsonNode id = job.request().id();
    Object plainId = id.isString() ? id.asString() : Long.valueOf(id.asLong());
    Trip trip = new Trip(job, new AtomicReference<>());
    McpTransportContext carrier = McpTransportContext.create(Map.of(TRIP, trip));
    await(
        session()
            .handle(new McpSchema.JSONRPCRequest(job.request().method(), plainId, params))
            .contextWrite(context -> context.put(McpTransportContext.KEY, carrier)));
    return Objects.requireNonNull(trip.response().get(), "The SDK gave no response");
  }

  /** The SDK holds every request until it hears this, and a piped script may never say it. */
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
          if (message instanceof McpSchema.JSONRPCResponse) {
            McpTransportContext carrier = context.get(McpTransportContext.KEY);
            ((Trip) carrier.get(TRIP)).response().set(message);
          } else {
            lineWriter.send(message);
          }
          return Mono.empty();
        });
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return session().sendNotification(method, params);
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return mapper.convertValue(data, type);
  }

  @Override
  public List<String> protocolVersions() {
    return Greeting.VERSIONS;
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
