package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.Providers.CHROME;
import static dev.devicedrive.device.provider.Providers.KOBITON;
import static dev.devicedrive.device.provider.Providers.SANDBOX;
import static dev.devicedrive.device.provider.Providers.WEBDRIVER;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.webdriver.Wire;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** All providers as one: their devices in one list, and each start sent to the right one. */
public final class Fleet implements SessionStarter, AutoCloseable {
  private static final int OFFERED = 5;

  private final Providers providers;
  private final Redactor redactor;
  private final Consumer<SessionHandle> liveView;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  /**
   * @param providers those that are on, by name; a maker runs on first use and may throw
   * @param liveView shows the user a session that has a {@code liveViewUrl}
   */
  public Fleet(
      Map<String, Supplier<DeviceProvider>> providers,
      Redactor redactor,
      Consumer<SessionHandle> liveView) {
    this.providers = new Providers(providers);
    this.redactor = redactor;
    this.liveView = liveView;
  }

  /** The names of the providers that are on. */
  public Set<String> providers() {
    return providers.names();
  }

  /**
   * Every device, free or not, with the failures of the providers that gave none.
   *
   * @throws Failure the first of those, where no provider answered, or where Kobiton failed and no
   *     other has a device
   */
  public Inventory list(Group group) {
    Inventory all = providers.ask(providers.names(), group, device -> false);
    boolean noneAnswered = all.failures().size() == providers.names().size();
    if (all.devices().isEmpty() && (noneAnswered || all.failures().containsKey(KOBITON))) {
      throwFirstFailure(all);
    }
    return all;
  }

  /** The devices of one provider, or its failure. */
  public List<Device> devicesOf(String provider) {
    return providers.get(provider).devices(Group.ALL);
  }

  /** What a user must do to switch a provider on. */
  public String howToEnable(String provider) {
    return providers.off(provider).next();
  }

  /** The device with this udid or deviceId, as its provider describes it now. */
  public Device device(String id) {
    Inventory asked = search(id);
    return asked.find(id).orElseThrow(() -> notFound(id, asked));
  }

  /**
   * Whether an id that {@link #device} does not find may still name a WebDriver server's device.
   */
  public boolean acceptsUnlisted(String id) {
    return providers.has(WEBDRIVER) && builtInProvider(id).isEmpty();
  }

  @Override
  public Lease start(StartRequest request, Progress progress) {
    CapabilitySecrets.hide(request.capabilities(), redactor);
    Lease lease = route(request, progress);
    if (request.liveView() && lease.handle().liveViewUrl() != null) {
      show(lease.handle(), progress);
    }
    changed();
    return new Announced(lease, this::changed);
  }

  @Override
  public Lease resume(SessionHandle handle) {
    return new Announced(providers.get(handle.device().provider()).resume(handle), this::changed);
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

  /** As {@link DeviceProvider#close}, for each provider that was used. */
  @Override
  public void close() {
    providers.close();
  }

  /** Ends the sessions that starts with a lost reply have left. It may wait on the network. */
  public void endStrays() {
    providers.endStrays();
  }

  private Lease route(StartRequest request, Progress progress) {
    Capabilities asked = Capabilities.asked(request);
    Optional<String> id = Optional.ofNullable(request.udid()).or(() -> asked.text("udid"));
    if (id.isEmpty()) {
      if (providers.has(WEBDRIVER) && !asked.without("app").toJson().isEmpty()) {
        return providers.get(WEBDRIVER).start(null, request, progress);
      }
      throw noDeviceChosen(asked.text("platformName").orElse(""));
    }
    Inventory found = search(id.get());
    Optional<Device> device = found.find(id.get());
    if (device.isPresent()) {
      return providers
          .get(device.get().provider())
          .start(device.get(), withUdid(request, device.get().udid()), progress);
    }
    boolean describedForHub = request.udid() == null && providers.has(WEBDRIVER);
    if (describedForHub || acceptsUnlisted(id.get())) {
      return startUnlisted(withUdid(request, id.get()), found, progress);
    }
    throw notFound(id.get(), found);
  }

  /** The device may be Kobiton's after all, so a failure also says why that is not known. */
  private Lease startUnlisted(StartRequest request, Inventory found, Progress progress) {
    try {
      return providers.get(WEBDRIVER).start(null, request, progress);
    } catch (Failure failure) {
      Failure kobiton = found.failures().get(KOBITON);
      throw kobiton == null ? failure : failure.with(KOBITON, kobiton.toJson());
    }
  }

  /** Asks only the providers that can have the device, the built-in ones last. */
  private Inventory search(String id) {
    Optional<String> builtIn = builtInProvider(id);
    if (builtIn.filter(providers::has).isPresent()) {
      return providers.ask(List.of(builtIn.get()), Group.ALL, device -> false);
    }
    if (builtIn.filter(CHROME::equals).isPresent()) {
      throw providers.off(CHROME);
    }
    // A sandbox id goes on to here, since a sandbox may be served to us as Kobiton.
    List<String> remote = Stream.of(KOBITON, WEBDRIVER).filter(providers::has).toList();
    if (remote.isEmpty()) {
      return providers.ask(providers.names(), Group.ALL, device -> false);
    }
    Inventory found = providers.ask(remote, Group.ALL, device -> device.udid().equals(id));
    if (found.find(id).isEmpty() && found.failures().isEmpty() && id.matches("\\d+")) {
      List<String> sandbox = Stream.of(SANDBOX).filter(providers::has).toList();
      Inventory simulated = providers.ask(sandbox, Group.ALL, device -> false);
      return simulated.find(id).isPresent() ? simulated : found;
    }
    return found;
  }

  private static Optional<String> builtInProvider(String id) {
    String name = id.toLowerCase(Locale.ROOT);
    if (name.equals("chrome-phone") || name.equals("chrome-tablet")) {
      return Optional.of(CHROME);
    }
    return name.startsWith("sandbox-") ? Optional.of(SANDBOX) : Optional.empty();
  }

  private Failure notFound(String id, Inventory asked) {
    if (builtInProvider(id).filter(name -> !providers.has(name)).isPresent()) {
      Failure kobiton = asked.failures().get(KOBITON);
      Failure off = providers.off(SANDBOX);
      return kobiton == null ? off : kobiton.with("hint", off.getMessage() + " " + off.next());
    }
    throwFirstFailure(asked);
    if (!asked.unlisted().isEmpty()) {
      return new NoInventory();
    }
    Comparator<Device> nearest =
        Comparator.comparingDouble(
            d ->
                -Math.max(
                    Spelling.similarity(id, d.udid()), Spelling.similarity(id, d.deviceName())));
    return Failure.badInput(
            "No device has the id %s.".formatted(Json.quote(Texts.shorten(id, 100))),
            "Use a udid from listDevices.")
        .with("devices", offer(asked.devices().stream().sorted(nearest).limit(3)));
  }

  private Failure noDeviceChosen(String platform) {
    List<Device> devices = list(Group.ALL).devices();
    List<Device> fitting = DeviceRanking.rank(devices, new DeviceRanking.Wish(platform, "", ""));
    Stream<Device> best =
        (fitting.isEmpty() ? DeviceRanking.rank(devices, DeviceRanking.Wish.ANY) : fitting)
            .stream();
    String next = "Pass the udid of a device, such as one of these; listDevices has them all.";
    return Failure.badInput(
            "No device was chosen.",
            providers.has(WEBDRIVER)
                ? next + " Or pass platformName and capabilities for the WebDriver server."
                : next)
        .with("devices", offer(best.limit(OFFERED)));
  }

  private static List<ObjectNode> offer(Stream<Device> devices) {
    return devices.map(Device::toJson).toList();
  }

  private static void throwFirstFailure(Inventory inventory) {
    Optional<Failure> first = inventory.failures().values().stream().findFirst();
    if (first.isPresent()) {
      throw first.get();
    }
  }

  /** The session stands whether or not a window opens, and a cancelled one needs none. */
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
        request.capabilities(),
        request.intent(),
        request.liveView(),
        request.keepAlive(),
        request.clientName());
  }

  /** A lease that tells the listeners when it is released. */
  private record Announced(Lease lease, Runnable announce) implements Lease {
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
    public ObjectNode release(boolean deleted, boolean keepReservation) {
      ObjectNode fields = lease.release(deleted, keepReservation);
      announce.run();
      return fields;
    }
  }
}
