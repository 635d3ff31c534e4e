package dev.devicedrive.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.devicedrive.core.Json;
import java.io.IOException;
import tools.jackson.databind.JsonNode;

/** An HTTP reply, or the part of one that a fault lets through. */
public final class Reply {
  private enum Delivery {
    WHOLE,
    CUT,
    NONE
  }

  private final int status;
  private final String type;
  private final byte[] body;
  private final Delivery delivery;

  private Reply(int status, String type, byte[] body, Delivery delivery) {
    this.status = status;
    this.type = type;
    this.body = body;
    this.delivery = delivery;
  }

  public static Reply of(int status, String type, byte[] body) {
    return new Reply(status, type, body, Delivery.WHOLE);
  }

  public static Reply json(int status, JsonNode body) {
    return of(status, "application/json; charset=utf-8", Json.MAPPER.writeValueAsBytes(body));
  }

  public static Reply html(int status, String page) {
    return of(status, "text/html; charset=utf-8", page.getBytes(UTF_8));
  }

  public static Reply empty(int status) {
    return of(status, "text/plain", new byte[0]);
  }

  static Reply none() {
    return new Reply(0, "", new byte[0], Delivery.NONE);
  }

  Reply cut() {
    return body.length == 0 ? none() : new Reply(status, type, body, Delivery.CUT);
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
