package dev.devicedrive.server.mcp;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The URIs that the client watches. Made before the server; safe to use from any thread. */
public final class Subscriptions {
  private final Set<String> uris = ConcurrentHashMap.newKeySet();
  private volatile Consumer<String> notifier = uri -> {};
  private volatile Consumer<String> watchListener = uri -> {};

  /** Notifies the client of each watched URI that matches, spelt as it was subscribed. */
  public void updated(Predicate<String> matches) {
    uris.stream().filter(matches).forEach(notifier);
  }

  /** Tells this listener of each URI as it is subscribed to, before the client is answered. */
  public void onWatch(Consumer<String> listener) {
    watchListener = listener;
  }

  void notifyThrough(Consumer<String> notifier) {
    this.notifier = notifier;
  }

  void add(String uri) {
    uris.add(uri);
    watchListener.accept(uri);
  }

  void remove(String uri) {
    uris.remove(uri);
  }
}
