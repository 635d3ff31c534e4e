package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.kobiton.account.Account;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;

/**
 * The tools of Kobiton's hosted MCP endpoint. Each call has an MCP session of its own: calls are
 * rare, and a session that had expired would fail one that must not be sent again.
 *
 * <p>A call that has begun runs to its end even if it is cancelled, since the caller must learn
 * what it did; the interrupt flag is then still set.
 */
public final class HostedTools {
  private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(90);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(15);

  /** Longer than the transport's timeout, whose failure has the better message. */
  private static final Duration CLIENT_TIMEOUT = Duration.ofMinutes(10);

  private final Http http;
  private final Account account;
  private final String aiToolName;

  HostedTools(Http http, Account account, String aiToolName) {
    this.aiToolName = aiToolName;
    this.http = http;
    this.account = account;
  }

  /** Calls a tool that changes nothing, with retries. */
  public LenientJson read(String tool, String intent, Map<String, Object> arguments) {
    return call(tool, intent, arguments, false);
  }

  /** Calls a tool at most once; {@code OUTCOME_UNKNOWN} where its answer was lost. */
  public LenientJson change(String tool, String intent, Map<String, Object> arguments) {
    return call(tool, intent, arguments, true);
  }

  private LenientJson call(
      String tool, String intent, Map<String, Object> arguments, boolean changesThings) {
    Cancelled.check();
    Map<String, Object> all = new HashMap<>(arguments);
    all.put("userIntent", intent);
    CallToolRequest request = CallToolRequest.builder(tool).arguments(all).build();
    HostedTransport transport =
        new HostedTransport(
            http,
            account,
            aiToolName,
            changesThings,
            changesThings ? CHANGE_TIMEOUT : READ_TIMEOUT);
    try {
      JsonNode result =
          CompletableFuture.supplyAsync(
                  () -> initializeAndCall(transport, request),
                  task -> Threads.named("kobiton-mcp").newThread(task).start())
              .join();
      return ToolPayload.of(result, changesThings);
    } catch (CompletionException e) {
      throw transport.failure();
    }
  }

  private static JsonNode initializeAndCall(HostedTransport transport, CallToolRequest request) {
    try (McpSyncClient client =
        McpClient.sync(transport)
            .clientInfo(Implementation.builder("device-drive", "1").build())
            .requestTimeout(CLIENT_TIMEOUT)
            .initializationTimeout(CLIENT_TIMEOUT)
            // No schema is ever fetched, and the default validator is slow to load.
            .jsonSchemaValidator((schema, content) -> ValidationResponse.asValid(""))
            .build()) {
      client.initialize();
      return Json.tree(client.callTool(request));
    } finally {
      transport.endSession();
    }
  }
}
