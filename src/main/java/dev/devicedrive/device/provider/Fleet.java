package dev.devicedrive.device.provider;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.step.Trait;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** All providers as one: their devices in one list, and each start sent to the right one. */
public final class Fleet implements SessionStarter, AutoCloseable {
  private final Providers providers;
  private final DeviceSearch devices;
  private final Redactor redactor;
  private final Consumer<SessionHandle> liveView;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  /**
   * @param providers every provider, on or off, in the order in which devices are listed
   * @param liveView shows the user a session that has a {@code liveViewUrl}
   */
  public Fleet(
      List<DeviceProvider> providers,
      Settings settings,
      Redactor redactor,
      Consumer<SessionHandle> liveView) {
    this.providers = new Providers(providers, settings);
    this.devices = new DeviceSearch(this.providers);
    this.redactor = redactor;
    this.liveView = liveView;
  }

  /** Every provider, on or off. */
  public List<DeviceProvider> allProviders() {
    return providers.all();
  }

  /** The names of the providers that are on. */
  public List<String> providers() {
    return providers.enabledNames();
  }

  /**
   * Every device, free or not, with the failures of the providers that could not list theirs.
   *
   * @throws Failure the first of those failures, if there is no device and either every provider
   *     failed or one did whose devices can be found only in its list
   */
  public Inventory list(Group group) {
    return devices.list(group);
  }

  /**
   * Whether several starts with no udid can be sent at once. A server that takes them and also
   * lists its devices is a Selenium Grid, which queues those that it has no free slot for.
   */
  public boolean queuesStartsWithoutUdid() {
    try {
      return devices
          .catchAll()
          .filter(provider -> !provider.devices(Group.ALL).isEmpty())
          .isPresent();
    } catch (Failure noGrid) {
      return false;
    }
  }

  /** Whether the id alone shows that the device is simulated. It asks no server and never fails. */
  public boolean isSimulated(String id) {
    return providers.ownerOf(id).filter(DeviceProvider::simulated).isPresent();
  }

  /** See {@link DeviceProvider#onThisMachine}. */
  public boolean isOnThisMachine(Device device) {
    return providers.of(device).filter(DeviceProvider::onThisMachine).isPresent();
  }

  /** See {@link DeviceProvider#scriptTarget}. */
  public DeviceProvider.ScriptTarget scriptTarget(Device device) {
    return providers.get(device.provider()).scriptTarget(device);
  }

  /** See {@link DeviceProvider#directAccess}. */
  public Optional<DirectAccess> directAccess(Device device) {
    return providers.of(device).flatMap(provider -> provider.directAccess(device));
  }

  /** What a user must do to switch a provider on. */
  public String howToEnable(String provider) {
    return providers.off(provider).next();
  }

  /** The device with this udid or deviceId, as its provider describes it now. */
  public Device device(String id) {
    Inventory asked = devices.search(id);
    return asked.find(id).orElseThrow(() -> devices.notFound(id, asked));
  }

  /** The name of the provider that would get a start on this id if no provider lists it. */
  public Optional<String> providerOfUnlisted(String id) {
    return devices
        .catchAll()
        .filter(provider -> providers.ownerOf(id).isEmpty())
        .map(DeviceProvider::name);
  }

  @Override
  public Lease start(StartRequest request, Progress progress) {
    CapabilitySecrets.hide(request.capabilities(), redactor);
    Lease lease = route(request, progress);
    if (request.liveView() && lease.handle().liveViewUrl() != null) {
      show(lease.handle(), progress);
    }
    changed();
    return new NotifyingLease(lease, this::changed);
  }

  @Override
  public Lease resume(SessionHandle handle) {
    return new NotifyingLease(
        providers.get(handle.device().provider()).resume(handle), this::changed);
  }

  /** Runs the listener whenever something that we did has changed a device's state. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  /** Tells the listeners of a change. Starts and releases do so themselves. */
  public void changed() {
    for (Runnable listener : listeners) {
      try {
        listener.run();
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(Fleet.class).warn("A listener for device changes failed", e);
      }
    }
  }

  /** See {@link DeviceProvider#close}. */
  @Override
  public void close() {
    providers.all().forEach(DeviceProvider::close);
  }

  /** See {@link DeviceProvider#endOrphanSessions}. This may wait on the network. */
  public void endOrphanSessions() {
    providers.all().forEach(DeviceProvider::endOrphanSessions);
  }

  private Lease route(StartRequest request, Progress progress) {
    Capabilities asked = Capabilities.asked(request);
    Optional<String> id = Optional.ofNullable(request.udid()).or(() -> asked.text("udid"));
    Optional<DeviceProvider> catchAll = devices.catchAll();
    if (id.isEmpty()) {
      if (catchAll.isPresent() && !asked.without("app").toJson().isEmpty()) {
        return catchAll.get().start(null, request, progress);
      }
      Device chosen =
          providers.enabled().stream()
              .filter(provider -> catchAll.isEmpty())
              .flatMap(provider -> provider.choose(asked).stream())
              .findFirst()
              .orElseThrow(() -> devices.noDeviceChosen(asked.text("platformName").orElse("")));
      return startOn(chosen, request, progress);
    }
    Inventory found = devices.search(id.get());
    Optional<Device> device = found.find(id.get());
    if (device.isPresent() && !isLeftToCatchAll(device.get(), id.get(), found)) {
      return startOn(device.get(), request, progress);
    }
    // A udid that is given only among the capabilities is meant for a WebDriver server, whatever
    // its form.
    if (catchAll.isPresent() && (request.udid() == null || providers.ownerOf(id.get()).isEmpty())) {
      return startUnlisted(catchAll.get(), withUdid(request, id.get()), found, progress);
    }
    throw devices.notFound(id.get(), found);
  }

  private Lease startOn(Device device, StartRequest request, Progress progress) {
    AppPlatform.named(device.platformName())
        .ifPresent(
            platform ->
                Capabilities.asked(request)
                    .text("app")
                    .ifPresent(app -> AppPlatform.requireFit(app, platform, device.udid())));
    return providers
        .get(device.provider())
        .start(device, withUdid(request, device.udid()), progress);
  }

  /** The user's own server gets every udid that it may have. Only a Grid says which those are. */
  private boolean isLeftToCatchAll(Device device, String id, Inventory found) {
    return devices.isShared(device)
        && device.state() != Device.State.STOPPED
        && device.udid().equalsIgnoreCase(id)
        && devices
            .catchAll()
            .map(DeviceProvider::name)
            .filter(name -> found.unlisted().contains(name) || found.failures().containsKey(name))
            .isPresent();
  }

  /**
   * The device may belong to a provider whose list failed, so a failed start also reports that
   * failure.
   */
  private Lease startUnlisted(
      DeviceProvider catchAll, StartRequest request, Inventory found, Progress progress) {
    try {
      return catchAll.start(null, request, progress);
    } catch (Failure failure) {
      throw DeviceSearch.withFailures(failure, devices.failuresHidingDevices(found));
    }
  }

  /**
   * Opens the live view, unless the call was cancelled. A failure to open it does not fail the
   * start.
   */
  private void show(SessionHandle handle, Progress progress) {
    try {
      Cancelled.check();
      liveView.accept(handle);
    } catch (Cancelled e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      String message = redactor.apply("The live view did not open: " + e.getMessage());
      progress.report(message);
      LoggerFactory.getLogger(Fleet.class).warn(message);
    }
  }

  private static StartRequest withUdid(StartRequest request, String udid) {
    return new StartRequest(
        udid,
        request.platformName(),
        request.app(),
        request.reset(),
        request.browserName(),
        request.locale(),
        request.capabilities(),
        request.intent(),
        request.liveView(),
        request.keepAlive(),
        request.clientName());
  }

  /** A lease that tells the listeners when it is released. */
  private record NotifyingLease(Lease lease, Runnable onRelease) implements Lease {
    @Override
    public SessionHandle handle() {
      return lease.handle();
    }

    @Override
    public Wire wire() {
      return lease.wire();
    }

    @Override
    public Set<Trait> traits() {
      return lease.traits();
    }

    @Override
    public boolean omitsFromTestCase(String path) {
      return lease.omitsFromTestCase(path);
    }

    @Override
    public String referenceTo(Path build, Progress progress) {
      return lease.referenceTo(build, progress);
    }

    @Override
    public ObjectNode release(boolean deleted, boolean keepReservation) {
      ObjectNode fields = lease.release(deleted, keepReservation);
      onRelease.run();
      return fields;
    }
  }
}
