package dev.devicedrive.fleet.remote;

import static dev.devicedrive.fleet.ProviderChoice.WEBDRIVER_URL;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.fleet.Capabilities;
import dev.devicedrive.fleet.Device;
import dev.devicedrive.fleet.DeviceProvider;
import dev.devicedrive.fleet.Lease;
import dev.devicedrive.fleet.NoInventory;
import dev.devicedrive.fleet.PlainLease;
import dev.devicedrive.fleet.Providers;
import dev.devicedrive.fleet.StartRequest;
import dev.devicedrive.fleet.Ticket;
import dev.devicedrive.fleet.remote.GridSlots.Slot;
import dev.devicedrive.http.Http;
import dev.devicedrive.webdriver.DriverFailure;
import dev.devicedrive.webdriver.Hub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The server at {@code DEVICE_DRIVE_WEBDRIVER_URL}. Only a Selenium Grid has devices to list. */
public final class WebDriverProvider implements DeviceProvider {
  private static final Duration STATUS_TIMEOUT = Duration.ofSeconds(10);
  private static final String BASE = "hub";

  private final HubAddress address;
  private final Supplier<Http> http;
  private final Redactor redactor;
  private final Function<String, Path> files;

  /** The base path that last answered, which is tried first. */
  private volatile HttpUrl likely;

  /**
   * @param files resolves the name of a user's file
   * @throws Failure if the setting is missing or is no URL
   */
  public WebDriverProvider(
      Settings settings, Supplier<Http> http, Redactor redactor, Function<String, Path> files) {
    this.address = HubAddress.of(settings, redactor);
    this.http = http;
    this.redactor = redactor;
    this.files = files;
    this.likely = address.url();
  }

  @Override
  public String name() {
    return Providers.WEBDRIVER;
  }

  @Override
  public List<Device> devices(Group group) {
    if (group == Group.CLOUD) {
      return List.of();
    }
    JsonNode status = status().orElseThrow(() -> nothingAnswers("/status"));
    if (!GridSlots.isGrid(status)) {
      throw new NoInventory();
    }
    return GridSlots.of(status).stream().map(Slot::device).toList();
  }

  @Override
  public Lease start(@Nullable Device device, StartRequest request, Progress progress) {
    Capabilities wanted =
        withLocalApp(device == null ? Capabilities.of(null, request) : onSlot(device, request));
    boolean busy = device != null && device.state() != Device.State.AVAILABLE;
    progress.report(busy ? "Waiting in the Grid's queue" : "Starting the session");
    for (HttpUrl base : device == null ? basesToTry() : List.of(likely)) {
      Cancelled.check();
      try {
        Capabilities.Opened opened = wanted.open(hub(base), redactor);
        likely = base;
        return lease(ticket(device, opened, base), base);
      } catch (DriverFailure failure) {
        // Only "there is no such route" proves that another path cannot make a second session.
        if (failure.status() != 404 || !failure.lacksCommand()) {
          throw failure;
        }
      }
    }
    throw nothingAnswers("/session");
  }

  /** The credentials go only to the configured server, whatever a stored ticket says. */
  @Override
  public Lease resume(Ticket ticket) {
    String stored = ticket.resume().getOrDefault(BASE, "");
    return address.bases().stream()
        .filter(base -> HubAddress.shown(base).equals(stored))
        .findFirst()
        .map(base -> lease(ticket, base))
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "The session is on %s, but %s is now %s."
                        .formatted(Json.quote(stored), WEBDRIVER_URL, address),
                    "Set it back and restart the server, or start another session."));
  }

  /** The status at the first base path that has one, which becomes the likely one. */
  private Optional<JsonNode> status() {
    for (HttpUrl base : bases()) {
      try {
        JsonNode status = hub(base).status(STATUS_TIMEOUT);
        if (status.isObject()) {
          likely = base;
          return Optional.of(status);
        }
      } catch (DriverFailure failure) {
        if (failure.status() >= 400 && !failure.lacksCommand()) {
          throw failure;
        }
      }
    }
    return Optional.empty();
  }

  /** Some hubs hide or lack their status, so its failure is left for the start itself to show. */
  private List<HttpUrl> basesToTry() {
    try {
      return status().isPresent() ? List.of(likely) : bases();
    } catch (Failure noStatus) {
      return bases();
    }
  }

  private List<HttpUrl> bases() {
    return Stream.concat(Stream.of(likely), address.bases().stream()).distinct().toList();
  }

  /** Asks for just what the slot declares: Grid matches on that, and queues while it is busy. */
  private Capabilities onSlot(Device device, StartRequest request) {
    JsonNode stereotype =
        status().map(GridSlots::of).orElse(List.of()).stream()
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

  /** URLs, store references, app ids and absolute paths, which may be the server's, stay as is. */
  private Capabilities withLocalApp(Capabilities wanted) {
    String app = wanted.text("app").orElse("");
    if (app.isEmpty() || app.matches("(?s)([A-Za-z][A-Za-z0-9+.-]*:|[/\\\\]).*")) {
      return wanted;
    }
    Path file = files.apply(app);
    if (Files.exists(file)) {
      return wanted.with("app", file.toAbsolutePath().toString());
    }
    if (app.matches("(?is).*([/\\\\].*|\\.(apks?|aab|ipa|zip))")) {
      throw Failure.badInput(
          "There is no app at %s.".formatted(Json.quote(file.toString())),
          "Pass a file in the workspace, a URL, or an absolute path on the server's machine.");
    }
    return wanted;
  }

  private static Ticket ticket(@Nullable Device listed, Capabilities.Opened opened, HttpUrl base) {
    ObjectNode known = opened.requested().deepCopy().setAll(opened.granted());
    Device device =
        listed != null
            ? listed
            : Described.device(
                Described.text(known, "udid", "deviceUDID"), known, Device.State.IN_USE);
    return new Ticket(
        opened.wire().id(),
        null,
        device,
        opened.requested(),
        opened.granted(),
        null,
        Map.of(BASE, HubAddress.shown(base)));
  }

  private Lease lease(Ticket ticket, HttpUrl base) {
    boolean local = address.isLoopback() && Described.isDesktopBrowser(ticket.granted());
    return new PlainLease(
        ticket,
        hub(base).session(ticket.sessionId()),
        local ? Set.of(Lease.Trait.LOCAL_BROWSER) : Set.of(),
        () -> {});
  }

  private Hub hub(HttpUrl base) {
    return new Hub(http.get(), base, address.authorization());
  }

  private Failure nothingAnswers(String route) {
    String tried = bases().stream().map(HubAddress::shown).collect(Collectors.joining(" or "));
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "No WebDriver server answers %s at %s.".formatted(route, tried),
        "Put the server's port and base path in %s, then restart.".formatted(WEBDRIVER_URL));
  }
}
