package dev.devicedrive.http;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okio.AsyncTimeout;

/**
 * Spares the thread that enforces timeouts a wake-up for each request. Okio wakes it for a timeout
 * that is due before all others, so this keeps an idle one ahead of the usual ones.
 */
final class QuietWatchdog {
  private static final int LEAD_SECONDS = 30;

  private final AtomicBoolean leading = new AtomicBoolean();

  void beforeRequest() {
    if (leading.compareAndSet(false, true)) {
      AsyncTimeout lead =
          new AsyncTimeout() {
            @Override
            protected void timedOut() {
              leading.set(false);
            }
          };
      lead.timeout(LEAD_SECONDS, TimeUnit.SECONDS);
      lead.enter();
    }
  }
}
