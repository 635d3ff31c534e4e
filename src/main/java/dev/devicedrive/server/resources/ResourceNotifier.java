package dev.devicedrive.server.resources;

import dev.devicedrive.core.Failure;
import dev.devicedrive.insight.inspect.ResourceChanges;
import dev.devicedrive.server.mcp.Subscriptions;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Tells the client of a change, once for each URI that it watches and that the change concerns. */
public record ResourceNotifier(Subscriptions subscriptions) implements ResourceChanges.Audience {
  /** Runs this whenever the client subscribes to the devices. */
  public void whenDevicesAreWatched(Runnable listener) {
    subscriptions.onWatch(
        text -> {
          if (matches(text, ResourceNotifier::isDevices)) {
            listener.run();
          }
        });
  }

  public void graphChanged() {
    notifyMatching((route, uri) -> route == ResourceRoute.GRAPH);
  }

  @Override
  public void devicesChanged() {
    notifyMatching(ResourceNotifier::isDevices);
  }

  @Override
  public void appsChanged(Predicate<String> isDevice) {
    notifyMatching((route, uri) -> route == ResourceRoute.APPS && concerns(uri, isDevice));
  }

  @Override
  public void measured(Predicate<String> isDevice) {
    notifyMatching((route, uri) -> route == ResourceRoute.PERFORMANCE && concerns(uri, isDevice));
  }

  private static boolean concerns(ResourceUri uri, Predicate<String> isDevice) {
    return uri.query().text("deviceId").map(isDevice::test).orElse(true);
  }

  private static boolean isDevices(ResourceRoute route, ResourceUri uri) {
    return route == ResourceRoute.BOOTED || route == ResourceRoute.BOOTED_ON;
  }

  private void notifyMatching(BiPredicate<ResourceRoute, ResourceUri> concerned) {
    subscriptions.updated(text -> matches(text, concerned));
  }

  private static boolean matches(String text, BiPredicate<ResourceRoute, ResourceUri> concerned) {
    try {
      ResourceUri uri = ResourceUri.parse(text);
      return ResourceRoute.of(uri).filter(route -> concerned.test(route, uri)).isPresent();
    } catch (Failure unreadable) {
      // Any text can be subscribed to; one that names no resource never changes.
      return false;
    }
  }
}
