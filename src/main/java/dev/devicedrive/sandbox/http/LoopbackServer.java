package dev.devicedrive.sandbox.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** The JDK's HTTP server on 127.0.0.1, with threads that never keep the process alive. */
public final class LoopbackServer implements AutoCloseable {
  private static final int BACKLOG = 512;

  private final HttpServer server;
  private final ExecutorService workers = Threads.pool("sandbox");

  private LoopbackServer(HttpServer server) {
    this.server = server;
  }

  public static LoopbackServer bind(int port) {
    // Headers and body are separate writes, so Nagle's algorithm would add 40 ms to each reply.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      return new LoopbackServer(HttpServer.create(new InetSocketAddress(loopback, port), BACKLOG));
    } catch (IOException e) {
      throw Failure.badInput(
          "The sandbox cannot listen on port %d: %s.".formatted(port, e.getMessage()),
          "Choose another port, or 0 for any free one.");
    }
  }

  public void start(Function<Request, HttpReply> handler) {
    server.setExecutor(workers);
    server.createContext("/", exchange -> reply(handler, exchange).send(exchange));
    // The dispatcher is a daemon only if the thread that starts it is one.
    CompletableFuture.runAsync(server::start, workers).join();
  }

  public String baseUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
  }

  private static HttpReply reply(Function<Request, HttpReply> handler, HttpExchange exchange) {
    try {
      return handler.apply(new Request(exchange));
    } catch (RejectedRequest refusal) {
      return refusal.asRest();
    } catch (RuntimeException e) {
      return new RejectedRequest(500, "The sandbox failed: " + e).asRest();
    }
  }
}
