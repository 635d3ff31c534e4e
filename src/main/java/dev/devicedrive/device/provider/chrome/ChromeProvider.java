package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.PlainLease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Hub;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Chrome on this machine. Each session has its own chromedriver, browser and profile. */
public final class ChromeProvider implements DeviceProvider {
  public static final String NAME = "chrome";

  private static final String KEEP_ALIVE = "keepAlive";
  private static final int PORT_ATTEMPTS = 3;

  private final Settings settings;
  private final Supplier<Http> http;
  private final Time time;
  private final Machine machine;

  /**
   * The drivers that are killed when this server stops. Guarded by this object, as is {@link
   * #closed}.
   */
  private final Lazy<OwnerFiles> owned;

  private boolean closed;

  /**
   * Facts of the computer that Chrome runs on.
   *
   * @param root whether we run as root, where Chrome starts only without its sandbox
   */
  public record Machine(Path temporaryFolder, boolean root) {
    public static Machine local() {
      return new Machine(
          Path.of(System.getProperty("java.io.tmpdir")),
          "root".equals(System.getProperty("user.name")));
    }
  }

  public ChromeProvider(Settings settings, Supplier<Http> http, Time time, Machine machine) {
    this.settings = settings;
    this.http = http;
    this.time = time;
    this.machine = machine;
    this.owned = new Lazy<>(() -> new OwnerFiles(time));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Setup setup() {
    return settings.program("chromedriver").isPresent() ? Setup.DETECTED : Setup.MISSING;
  }

  @Override
  public Optional<String> setupHint() {
    return Optional.of("Put Chrome's chromedriver on PATH");
  }

  @Override
  public boolean owns(String udid) {
    return Arrays.stream(EmulatedDevice.values())
        .anyMatch(emulated -> emulated.device().udid().equals(udid));
  }

  @Override
  public OtherIds otherIds() {
    return OtherIds.NONE;
  }

  @Override
  public boolean onThisMachine() {
    return true;
  }

  @Override
  public ScriptTarget scriptTarget(Device device) {
    return ScriptTarget.NONE;
  }

  /** Starts Chrome once, since only that shows that the driver's and the browser's versions fit. */
  @Override
  public String checkDevices() {
    Device device = devices(Group.ALL).get(0);
    StartRequest request =
        new StartRequest(
            device.udid(), null, null, false, null, null, Json.object(), "", false, false, "");
    Lease lease = start(device, request, Progress.NONE);
    lease.release(false, false);
    return "Chrome %s starts."
        .formatted(lease.handle().granted().path("browserVersion").asString(""));
  }

  @Override
  public List<Device> devices(Group group) {
    program();
    return group == Group.CLOUD
        ? List.of()
        : Arrays.stream(EmulatedDevice.values()).map(EmulatedDevice::device).toList();
  }

  @Override
  public Lease start(@Nullable Device device, StartRequest request, Progress progress) {
    EmulatedDevice emulation =
        EmulatedDevice.TABLET.device().equals(device)
            ? EmulatedDevice.TABLET
            : EmulatedDevice.PHONE;
    ChromeOptions options = new ChromeOptions(emulation, request);
    if (request.liveView()) {
      try {
        return launch(emulation.device(), options, true, request.keepAlive());
      } catch (Failure noWindow) {
        Cancelled.check();
        progress.report("Chrome could not open a window, so it runs headless");
      }
    }
    return launch(emulation.device(), options, false, request.keepAlive());
  }

  @Override
  public Lease resume(SessionHandle handle) {
    Chromedriver driver =
        Chromedriver.at(handle.resume())
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.SESSION_GONE,
                        "The Chrome of this session is no longer running.",
                        "Start another with startSession."));
    if (!Boolean.parseBoolean(handle.resume().get(KEEP_ALIVE))) {
      synchronized (this) {
        owned.get().add(driver);
      }
    }
    return lease(handle, driver);
  }

  @Override
  public void close() {
    List<Chromedriver> drivers;
    synchronized (this) {
      closed = true;
      drivers = owned.ifMade().map(OwnerFiles::close).orElse(List.of());
    }
    // Kill first: we may be killed at any moment, and a leftover browser is worse than a leftover
    // folder.
    drivers.forEach(Chromedriver::kill);
    drivers.forEach(driver -> driver.tempFolder().delete());
  }

  private Lease launch(Device device, ChromeOptions options, boolean visible, boolean keepAlive) {
    for (int attempt = 0; attempt < PORT_ATTEMPTS; attempt++) {
      Chromedriver driver = spawn(keepAlive);
      try {
        owned.get().killAbandoned(driver);
        if (driver.awaitListening(time)) {
          ObjectNode wanted = options.toJson(driver.tempFolder(), visible, machine.root());
          return lease(open(driver, device, wanted, keepAlive), driver);
        }
      } catch (RuntimeException | Error e) {
        stop(driver);
        throw e;
      }
      stop(driver);
    }
    throw new Failure(ErrorCode.UPSTREAM_ERROR, "chromedriver found no free port.", "Try again.");
  }

  private SessionHandle open(
      Chromedriver driver, Device device, ObjectNode wanted, boolean keepAlive) {
    Hub.Created created;
    try {
      created = hub(driver).create(wanted);
    } catch (Failure failure) {
      // The driver is about to be killed, which leaves no doubt about the outcome.
      String reason = failure instanceof DriverFailure said ? said.reason() : failure.getMessage();
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR, "Chrome did not start: " + reason, Chromedriver.FIX, failure);
    }
    Map<String, String> resume = new HashMap<>(driver.address());
    resume.put(KEEP_ALIVE, String.valueOf(keepAlive));
    synchronized (this) {
      refuseIfClosed();
      if (keepAlive) {
        owned.get().remove(driver);
      }
    }
    return new SessionHandle(
        created.wire().id(), null, device, wanted, created.capabilities(), null, resume);
  }

  /** Synchronized, so that {@link #close} knows of every process that was started. */
  private synchronized Chromedriver spawn(boolean detached) {
    refuseIfClosed();
    try {
      Chromedriver driver =
          Chromedriver.spawn(settings, program(), machine.temporaryFolder(), detached);
      owned.get().add(driver);
      return driver;
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "chromedriver could not be started: " + e.getMessage(),
          "Check that it runs, and that %s can be written.".formatted(machine.temporaryFolder()),
          e);
    }
  }

  private void refuseIfClosed() {
    if (closed) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR, "The server is stopping.", "Start it again, then the session.");
    }
  }

  private Lease lease(SessionHandle handle, Chromedriver driver) {
    return new PlainLease(
        handle,
        hub(driver).session(handle.sessionId()),
        Set.of(Lease.Trait.LOCAL_BROWSER, Lease.Trait.OWN_PROCESS),
        () -> stop(driver));
  }

  private void stop(Chromedriver driver) {
    driver.kill();
    driver.tempFolder().delete();
    synchronized (this) {
      owned.get().remove(driver);
    }
  }

  private Hub hub(Chromedriver driver) {
    return new Hub(http.get(), driver.url(), null);
  }

  private Path program() {
    return settings
        .program("chromedriver")
        .orElseThrow(() -> Failure.unsupported("chromedriver is not on PATH.", Chromedriver.FIX));
  }
}
