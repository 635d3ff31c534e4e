package dev.devicedrive.server.mcp;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The URIs that the client watches. Made before the server; safe to use from any thread. */
public final class Subscriptions {
  private final Set<Subscription> active = ConcurrentHashMap.newKeySet();
  private volatile Consumer<String> notifier = uri -> {};
  private volatile Consumer<String> watchListener = uri -> {};

  /** A URI may have several owners at once: the legacy server, and each open listen request. */
  private record Subscription(Object owner, String uri) {}

  /** Notifies the client of each watched URI that matches, spelt as it was subscribed. */
  public void updated(Predicate<String> matches) {
    active.stream().map(Subscription::uri).distinct().filter(matches).forEach(notifier);
  }

  /** Tells this listener of each URI as it is subscribed to, before the client is answered. */
  public void onWatch(Consumer<String> listener) {
    watchListener = listener;
  }

  void notifyThrough(Consumer<String> notifier) {
    this.notifier = notifier;
  }

  void add(Object owner, String uri) {
    active.add(new Subscription(owner, uri));
    watchListener.accept(uri);
  }

  void remove(Object owner, String uri) {
    active.remove(new Subscription(owner, uri));
  }
}
