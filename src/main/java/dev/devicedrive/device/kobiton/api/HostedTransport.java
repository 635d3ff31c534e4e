package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.AwaitedEvent;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.http.HttpResult;
import dev.devicedrive.device.kobiton.account.Account;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.Headers;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Streamable HTTP for the SDK's client, for one tool call. It goes through {@link Http}, which
 * knows the proxies and can tell a request that never left from one whose answer was lost.
 */
final class HostedTransport implements McpClientTransport {
  private static final String SESSION_HEADER = "Mcp-Session-Id";
  private static final Duration END_SESSION_TIMEOUT = Duration.ofSeconds(3);

  private final Http http;
  private final Account account;
  private final String aiToolName;
  private final boolean changesThings;
  private final Duration timeout;
  private final Headers.Builder agreed = new Headers.Builder();
  private volatile Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> client =
      Function.identity();
  private volatile @Nullable Failure failure;
  private volatile boolean called;

  HostedTransport(
      Http http, Account account, String aiToolName, boolean changesThings, Duration timeout) {
    this.aiToolName = aiToolName;
    this.http = http;
    this.account = account;
    this.changesThings = changesThings;
    this.timeout = timeout;
  }

  /** Why the call failed. It is kept here because the SDK's client wraps it beyond recognition. */
  Failure failure() {
    Failure known = failure;
    return known != null
        ? known
        : KobitonRefusal.unclear("in a form that MCP does not allow", called && changesThings);
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    client = handler;
    return Mono.empty();
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    return Mono.defer(
        () -> {
          try {
            return send(message)
                .map(reply -> client.apply(Mono.just(reply)))
                .orElseGet(Mono::empty)
                .then();
          } catch (Failure e) {
            failure = e;
            // The SDK logs this, so it holds nothing that the server said.
            return Mono.error(new IllegalStateException(e.code().name()));
          }
        });
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  /** Tells a server that keeps sessions that this one is over. */
  void endSession() {
    if (agreed.get(SESSION_HEADER) != null) {
      try {
        http.attempt(request().delete().build(), END_SESSION_TIMEOUT);
      } catch (Failure ignored) {
        // The server forgets an idle session by itself.
      }
    }
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return Json.MAPPER.convertValue(data, Json.MAPPER.constructType(type.getType()));
  }

  @Override
  public List<String> protocolVersions() {
    return List.of(
        ProtocolVersions.MCP_2024_11_05,
        ProtocolVersions.MCP_2025_03_26,
        ProtocolVersions.MCP_2025_06_18,
        ProtocolVersions.MCP_2025_11_25);
  }

  private Optional<JSONRPCMessage> send(JSONRPCMessage message) {
    Request.Builder post = request().post(Http.json(Json.tree(message)));
    if (!(message instanceof JSONRPCRequest request)) {
      http.read(post.build(), timeout);
      return Optional.empty();
    }
    called = request.method().equals("tools/call");
    boolean once = called && changesThings;
    post.tag(
        AwaitedEvent.class,
        data -> Json.parse(data).flatMap(HostedTransport::response).isPresent());
    HttpResult answer = once ? http.once(post.build(), timeout) : http.read(post.build(), timeout);
    if (!answer.ok()) {
      throw KobitonRefusal.of(answer, once);
    }
    JsonNode reply =
        answer
            .json()
            .flatMap(HostedTransport::response)
            .orElseThrow(
                () -> KobitonRefusal.unclear(answer.summary() + ", which holds no result", once));
    if (reply.hasNonNull("error")) {
      throw ToolPayload.error(reply.get("error"), once);
    }
    if (!called) {
      agree(answer, reply.path("result"));
    }
    JsonNode result =
        called ? ToolPayload.asToolResult(reply.path("result")) : reply.path("result");
    return Optional.of(
        JSONRPCResponse.result(request.id(), Json.MAPPER.treeToValue(result, Object.class)));
  }

  private void agree(HttpResult answer, JsonNode result) {
    Optional.ofNullable(answer.headers().get(SESSION_HEADER))
        .ifPresent(id -> agreed.set(SESSION_HEADER, id));
    Json.text(result.path("protocolVersion"))
        .filter(protocolVersions()::contains)
        .ifPresent(version -> agreed.set("MCP-Protocol-Version", version));
  }

  /** The response in a message or a batch of them; notifications may come before it. */
  private static Optional<JsonNode> response(JsonNode message) {
    return (message.isArray() ? message.values() : List.of(message))
        .stream().filter(one -> one.hasNonNull("result") || one.hasNonNull("error")).findFirst();
  }

  private Request.Builder request() {
    Request.Builder request =
        RestClient.request(account, account.url("mcp"))
            .header("Accept", "application/json, text/event-stream")
            .header("X-AI-Tool-Name", aiToolName);
    Headers headers = agreed.build();
    headers.names().forEach(name -> request.header(name, headers.values(name).get(0)));
    return request;
  }
}
