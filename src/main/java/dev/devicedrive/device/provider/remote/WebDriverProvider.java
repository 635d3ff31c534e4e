package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceLocks;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.NoInventory;
import dev.devicedrive.device.provider.PlainLease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.provider.remote.GridSlots.Slot;
import dev.devicedrive.device.webdriver.DriverFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The server at {@code DEVICE_DRIVE_WEBDRIVER_URL}. Only a Selenium Grid has devices to list. */
public final class WebDriverProvider implements DeviceProvider {
  public static final String WEBDRIVER_URL = "DEVICE_DRIVE_WEBDRIVER_URL";
  static final String NAME = "webdriver";

  private static final String BASE = "hub";
  private static final String ABSOLUTE_PATH = "(?s)([A-Za-z]:|[/\\\\]).*";
  private static final String APPIUM_READY = "The server is ready to accept new connections";

  private final Settings settings;

  /** Read on first use, which fails if the setting is missing or is no URL. */
  private final Lazy<HubAddress> address;

  private final HubEndpoint endpoint;
  private final Redactor redactor;
  private final Time time;
  private final Function<String, Path> files;
  private final Lazy<DeviceLocks> locks;

  /**
   * @param files resolves the name of a user's file
   */
  public WebDriverProvider(
      Settings settings,
      Supplier<Http> http,
      Redactor redactor,
      Time time,
      Function<String, Path> files) {
    this.settings = settings;
    this.address = new Lazy<>(() -> HubAddress.of(settings, redactor));
    this.endpoint = new HubEndpoint(address, http);
    this.redactor = redactor;
    this.time = time;
    this.files = files;
    this.locks = new Lazy<>(() -> new DeviceLocks(address.get().server()));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Setup setup() {
    return settings.get(WEBDRIVER_URL).isPresent() ? Setup.CONFIGURED : Setup.MISSING;
  }

  @Override
  public Optional<String> setupHint() {
    return Optional.of("Set " + WEBDRIVER_URL);
  }

  @Override
  public OtherIds otherIds() {
    return OtherIds.ANY;
  }

  @Override
  public ScriptTarget scriptTarget(Device device) {
    return device.udid().startsWith(Device.GRID_SLOT_PREFIX)
        ? ScriptTarget.NONE
        : ScriptTarget.UDID;
  }

  @Override
  public String checkDevices() {
    try {
      return DeviceProvider.super.checkDevices();
    } catch (NoInventory answers) {
      return "The server answers. It does not list its devices.";
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.AUTH_FAILED
          ? new Failure(
              failure.code(),
              "The WebDriver server refused the user name or key.",
              "Correct user:key@ in DEVICE_DRIVE_WEBDRIVER_URL.")
          : failure;
    }
  }

  @Override
  public List<Device> devices(Group group) {
    address.get(); // A bad setting is reported whichever group is asked for.
    if (group == Group.CLOUD) {
      return List.of();
    }
    JsonNode status = endpoint.status().orElseThrow(() -> endpoint.nothingAnswers("/status"));
    if (!GridSlots.isGrid(status)) {
      throw new NoInventory();
    }
    return GridSlots.of(status).stream().map(Slot::device).toList();
  }

  @Override
  public Lease start(@Nullable Device device, StartRequest request, Progress progress) {
    Capabilities asked = device == null ? Capabilities.of(null, request) : onSlot(device, request);
    Capabilities wanted =
        StartLocale.apply(
            withLocalApp(AppLaunch.prepare(asked, request.reset(), files), request),
            request.locale());
    boolean busy = device != null && device.state() != Device.State.AVAILABLE;
    progress.report(busy ? "Waiting in the Grid's queue" : "Starting the session");
    Optional<JsonNode> status = device == null ? endpoint.statusIfShown() : Optional.empty();
    boolean onGrid = device != null || status.filter(GridSlots::isGrid).isPresent();
    DeviceLocks.Held held = locks.get().forSession(wanted.text("platformName").orElse(""));
    try {
      boolean locking = !onGrid && lock(held, wanted, status);
      for (HttpUrl base :
          onGrid || status.isPresent() ? List.of(endpoint.likelyBase()) : endpoint.bases()) {
        Optional<Capabilities.Opened> opened = open(base, wanted, request, onGrid, progress);
        if (opened.isPresent()) {
          endpoint.answeredAt(base);
          SessionHandle handle = handle(device, opened.get(), base);
          if (request.reset()) {
            endUnlessErased(opened.get(), asked);
          }
          held.narrowTo(locking ? handle.device().udid() : "");
          return lease(handle, base, held);
        }
      }
      throw endpoint.nothingAnswers("/session");
    } catch (RuntimeException | Error e) {
      held.release();
      throw e;
    }
  }

  /**
   * Ends the session if its device ignored {@code reset}. When the server chooses the device, that
   * cannot be checked earlier.
   */
  private void endUnlessErased(Capabilities.Opened opened, Capabilities asked) {
    try {
      AppLaunch.requireErasable(asked, DeviceFromCapabilities.text(opened.granted(), "udid"));
    } catch (Failure notErased) {
      CleanupRetry.on(time, opened.wire()::delete);
      throw notErased;
    }
  }

  /**
   * Creates the session. Empty only if the server has no such route, which proves that it is safe
   * to try another base path.
   */
  private Optional<Capabilities.Opened> open(
      HttpUrl base, Capabilities wanted, StartRequest request, boolean onGrid, Progress progress) {
    Cancelled.check();

    try {
      return Optional.of(
          new BuildInstall(endpoint.hub(base), redactor, time, progress)
              .open(wanted, request, onGrid));
    } catch (DriverFailure failure) {
      if (failure.status() != 404 || !failure.lacksCommand()) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  /**
   * Locks the device, and returns whether a lock was needed. Refuses a start that would end one of
   * our sessions. With no udid, a cloud picks a free device, but Appium takes the first that it
   * sees, so all are locked.
   */
  private static boolean lock(
      DeviceLocks.Held held, Capabilities wanted, Optional<JsonNode> status) {
    String named =
        wanted
            .text("udid")
            .filter(udid -> !udid.equals("auto"))
            .or(() -> wanted.text("avd"))
            .orElse("");
    boolean appium =
        status.filter(it -> it.path("message").asString("").equals(APPIUM_READY)).isPresent();
    if (!AppLaunch.mayBePhone(wanted) || (named.isEmpty() && !appium)) {
      return false;
    }
    if (!held.take(named)) {
      throw new Failure(
              ErrorCode.DEVICE_UNAVAILABLE,
              named.isEmpty()
                  ? "This server has a session of device-drive's, which a start with no udid could end."
                  : Json.quote(named)
                      + " has a session of device-drive's, which another start would end.",
              "Go on in that session or end it with control, or pass the udid of another device.")
          .with("cause", "in_use");
    }
    return true;
  }

  /** The credentials go only to the configured server, whatever address the stored session has. */
  @Override
  public Lease resume(SessionHandle handle) {
    String stored = handle.resume().getOrDefault(BASE, "");
    return address.get().bases().stream()
        .filter(base -> HubAddress.shown(base).equals(stored))
        .findFirst()
        .map(
            base -> {
              DeviceLocks.Held held =
                  locks
                      .get()
                      .forSession(DeviceFromCapabilities.text(handle.requested(), "platformName"));
              held.narrowTo(handle.device().udid());
              return lease(handle, base, held);
            })
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "The session is on %s, but %s is now %s."
                        .formatted(Json.quote(stored), WEBDRIVER_URL, address.get()),
                    "Set it back and restart the server, or start another session."));
  }

  /** Asks for just what the slot declares: Grid matches on that, and queues while it is busy. */
  private Capabilities onSlot(Device device, StartRequest request) {
    JsonNode stereotype =
        endpoint.status().map(GridSlots::of).orElse(List.of()).stream()
            .filter(slot -> slot.device().udid().equals(device.udid()))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                            ErrorCode.DEVICE_UNAVAILABLE,
                            "%s has left the Grid.".formatted(Json.quote(device.udid())),
                            "Choose another from listDevices.")
                        .with("cause", "offline"))
            .stereotype();
    Capabilities wanted =
        Capabilities.asked(request)
            .pinned("udid", device.udid(), device.udid())
            .pinned("platformName", device.platformName(), device.udid())
            .without("udid");
    for (Map.Entry<String, JsonNode> declared : stereotype.properties()) {
      if (!declared.getValue().isNull() && !declared.getValue().asString("-").isEmpty()) {
        wanted = wanted.withDefault(declared.getKey(), declared.getValue());
      }
    }
    return wanted.withDefaults();
  }

  /**
   * Makes the path of a local app absolute, if the hub may be able to read it. URLs, store
   * references and absolute paths, which may be on the server's machine, are left as they are.
   */
  private Capabilities withLocalApp(Capabilities wanted, StartRequest request) {
    String app = wanted.text("app").orElse("");
    if (app.isEmpty() || app.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:.*")) {
      return wanted;
    }
    Path file = files.apply(app);
    boolean absolute = app.matches(ABSOLUTE_PATH);
    if (Files.exists(file)) {
      RemoteApp.requireReadable(
          address.get().url().host(), wanted.toJson(), file, request.app() == null);
      return absolute ? wanted : wanted.with("app", file.toAbsolutePath().toString());
    }
    if (!absolute && app.matches("(?is).*([/\\\\].*|\\.(apks?|aab|ipa|zip))")) {
      throw Failure.badInput(
          "There is no app at %s.".formatted(Json.quote(file.toString())),
          "Pass a file in the workspace, a URL, or an absolute path on the server's machine.");
    }
    return wanted;
  }

  private static SessionHandle handle(
      @Nullable Device listed, Capabilities.Opened opened, HttpUrl base) {
    ObjectNode known = opened.requested().deepCopy().setAll(opened.granted());
    Device device =
        listed != null
            ? listed
            : DeviceFromCapabilities.device(
                DeviceFromCapabilities.text(known, "udid", "deviceUDID"),
                known,
                Device.State.IN_USE);
    return new SessionHandle(
        opened.wire().id(),
        null,
        device,
        opened.requested(),
        opened.granted(),
        null,
        Map.of(BASE, HubAddress.shown(base)));
  }

  private Lease lease(SessionHandle handle, HttpUrl base, DeviceLocks.Held held) {
    boolean local =
        address.get().isLoopback() && DeviceFromCapabilities.isDesktopBrowser(handle.granted());
    return new PlainLease(
        handle,
        endpoint.hub(base).session(handle.sessionId()),
        local ? Set.of(Lease.Trait.LOCAL_BROWSER) : Set.of(),
        held::release,
        build ->
            RemoteApp.requireReadable(
                address.get().url().host(), handle.requested(), build, startedWithPath(handle)));
  }

  /** Whether the hub has already been given a build by its path. */
  private static boolean startedWithPath(SessionHandle handle) {
    return DeviceFromCapabilities.text(handle.requested(), "app").matches(ABSOLUTE_PATH);
  }
}
