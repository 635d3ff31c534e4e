package dev.devicedrive.core.http;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import okhttp3.Dns;

/** Looks names up on another thread, since a lookup ignores the interrupt that cancels a call. */
record InterruptibleDns(Dns system, ExecutorService threads) implements Dns {
  @Override
  public List<InetAddress> lookup(String host) throws UnknownHostException {
    try {
      return threads.submit(() -> system.lookup(host)).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnknownHostException("the lookup was cancelled");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownHostException unknown) {
        throw unknown;
      }
      throw new IllegalStateException(e);
    }
  }
}
