package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.insight.inspect.BootedDevices;
import dev.devicedrive.insight.inspect.InstalledApps;
import dev.devicedrive.insight.inspect.Localization;
import dev.devicedrive.insight.inspect.OpenDevices;
import dev.devicedrive.insight.inspect.ResourceChanges;
import dev.devicedrive.insight.inspect.files.AppFiles;
import dev.devicedrive.insight.inspect.frames.Measurements;
import dev.devicedrive.insight.inspect.frames.ScrollMeasurer;
import dev.devicedrive.server.mcp.Resources;
import dev.devicedrive.server.mcp.Subscriptions;
import dev.devicedrive.server.resources.ResourceNotifier;
import dev.devicedrive.server.resources.ResourceRouter;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.Sessions;
import dev.devicedrive.session.execute.ExternalHandlers;
import dev.devicedrive.testcase.replay.TestTimings;
import java.util.ArrayList;
import java.util.List;

/** The resources, and the steps and listeners that feed them. Readers are made on first use. */
final class ResourceWiring {
  private final Application.Parts parts;
  private final ResourceNotifier updates = new ResourceNotifier(new Subscriptions());
  private final NavigationWiring navigation;
  private final Lazy<ResourceRouter> router = new Lazy<>(this::makeRouter);
  private final Lazy<Fleet> watchedFleet = new Lazy<>(this::watchFleet);

  ResourceWiring(Application.Parts parts) {
    this.parts = parts;
    this.navigation = new NavigationWiring(parts, updates::graphChanged);
  }

  Resources resources() {
    updates.whenDevicesAreWatched(watchedFleet::get);
    return new Resources(
        ResourceRouter.listed(), uri -> router.get().read(uri), updates.subscriptions());
  }

  List<SessionListener> listeners() {
    List<SessionListener> all = new ArrayList<>(navigation.listeners());
    all.add(new ResourceChanges(updates));
    return all;
  }

  ExternalHandlers handlers() {
    return new ExternalHandlers(
        navigation.goTo(),
        new ScrollMeasurer(measurements(), device -> parts.fleet().get().directAccess(device)));
  }

  /** Runs as the process ends, after its sessions have. */
  void close() {
    navigation.close();
  }

  private ResourceRouter makeRouter() {
    BaseServices base = parts.base();
    OpenDevices open =
        new OpenDevices(
            () -> parts.sessions().ifMade().map(Sessions::held).orElse(List.of()),
            watchedFleet,
            base.time());
    return new ResourceRouter(
        new ResourceRouter.Readers(
            query -> navigation.graph(query.text("appId")),
            new BootedDevices(watchedFleet, open, parts.store()),
            new InstalledApps(open),
            new AppFiles(open),
            new Localization(open),
            new TestTimings(new RunStore(base.workspace()), base.time()),
            measurements()),
        base.redactor());
  }

  private Measurements measurements() {
    return new Measurements(parts.base().workspace(), parts.base().time());
  }

  private Fleet watchFleet() {
    Fleet fleet = parts.fleet().get();
    fleet.onChange(updates::devicesChanged);
    return fleet;
  }
}
