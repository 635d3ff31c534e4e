package dev.devicedrive.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.devicedrive.core.Json;
import java.io.IOException;
import tools.jackson.databind.JsonNode;

/** An HTTP reply, or the part of one that a fault lets through. */
public final class HttpReply {
  private enum Delivery {
    WHOLE,
    CUT,
    NONE
  }

  private final int status;
  private final String type;
  private final byte[] body;
  private final Delivery delivery;

  private HttpReply(int status, String type, byte[] body, Delivery delivery) {
    this.status = status;
    this.type = type;
    this.body = body;
    this.delivery = delivery;
  }

  public static HttpReply of(int status, String type, byte[] body) {
    return new HttpReply(status, type, body, Delivery.WHOLE);
  }

  public static HttpReply json(int status, JsonNode body) {
    return of(status, "application/json; charset=utf-8", Json.MAPPER.writeValueAsBytes(body));
  }

  public static HttpReply html(int status, String page) {
    return of(status, "text/html; charset=utf-8", page.getBytes(UTF_8));
  }

  public static HttpReply empty(int status) {
    return of(status, "text/plain", new byte[0]);
  }

  static HttpReply none() {
    return new HttpReply(0, "", new byte[0], Delivery.NONE);
  }

  HttpReply cut() {
    return body.length == 0 ? none() : new HttpReply(status, type, body, Delivery.CUT);
  }

  /** The JDK's server closes the connection of a handler that throws, which faults rely on. */
  void send(HttpExchange exchange) throws IOException {
    if (delivery == Delivery.NONE) {
      throw new IOException("Injected fault: no reply");
    }
    exchange.getResponseHeaders().set("Content-Type", type);
    if (status == 429) {
      exchange.getResponseHeaders().set("Retry-After", "1");
    }
    boolean bodiless = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, bodiless ? -1 : body.length);
    if (delivery == Delivery.CUT) {
      exchange.getResponseBody().write(body, 0, body.length / 2);
      exchange.getResponseBody().flush();
      throw new IOException("Injected fault: cut body");
    }
    if (!bodiless) {
      exchange.getResponseBody().write(body);
    }
    exchange.close();
  }
}
