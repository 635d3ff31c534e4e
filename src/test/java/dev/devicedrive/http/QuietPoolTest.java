package dev.devicedrive.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.Test;

class QuietPoolTest {
  private final OkHttpClient client =
      new OkHttpClient.Builder().connectionPool(QuietPool.of(4, Duration.ofMillis(50))).build();

  @Test
  void anIdleConnectionIsClosedAndSoIsOneMadeAfterThePoolWasEmpty() throws IOException {
    try (ServerSocket server =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      for (int round = 0; round < 2; round++) {
        CompletableFuture<Integer> status =
            CompletableFuture.supplyAsync(() -> get(server.getLocalPort()));
        try (Socket socket = server.accept()) {
          socket.setSoTimeout(60_000);
          socket.getOutputStream().write("HTTP/1.1 204 None\r\n\r\n".getBytes(US_ASCII));

          byte[] untilClosed = socket.getInputStream().readAllBytes();

          assertThat(untilClosed).asString(US_ASCII).contains("Keep-Alive");
          assertThat(status.join()).isEqualTo(204);
        }
      }
    }
  }

  private int get(int port) {
    Request request = new Request.Builder().url("http://127.0.0.1:" + port).build();
    try (Response response = client.newCall(request).execute()) {
      return response.code();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
