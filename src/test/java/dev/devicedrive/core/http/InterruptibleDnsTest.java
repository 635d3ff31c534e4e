package dev.devicedrive.core.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Threads;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.Dns;
import org.junit.jupiter.api.Test;

class InterruptibleDnsTest {
  private static final List<InetAddress> HERE = List.of(InetAddress.getLoopbackAddress());

  @Test
  void aNameIsFoundOrItsFailurePassedOn() throws UnknownHostException {
    Dns unknowing =
        host -> {
          throw new UnknownHostException(host);
        };

    assertThat(over(host -> HERE).lookup("hub")).isEqualTo(HERE);
    assertThatThrownBy(() -> over(unknowing).lookup("hub"))
        .isInstanceOf(UnknownHostException.class)
        .hasMessage("hub");
  }

  @Test
  void anInterruptEndsTheWaitForALookupThatHangs() {
    Thread caller = Thread.currentThread();
    CompletableFuture<List<InetAddress>> late = new CompletableFuture<>();
    Dns hanging =
        host -> {
          caller.interrupt();
          return late.join();
        };

    assertThatThrownBy(() -> over(hanging).lookup("hub")).isInstanceOf(UnknownHostException.class);

    assertThat(Thread.interrupted()).isTrue();
    late.complete(HERE);
  }

  private static Dns over(Dns system) {
    return new InterruptibleDns(system, Threads.pool("lookup"));
  }
}
