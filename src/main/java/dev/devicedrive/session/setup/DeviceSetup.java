package dev.devicedrive.session.setup;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Locales;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.core.store.WorkspaceFiles;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.device.webdriver.state.DeviceState;
import dev.devicedrive.device.webdriver.state.PhoneState;
import dev.devicedrive.device.webdriver.web.WebSurface;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** A session's hold on its device's state: readied at the start, and undone before any end. */
public final class DeviceSetup {
  /** How long each of the two clean-ups may delay the end of a session. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** A host may kill a server that takes long to stop, which would leave the session open. */
  private static final Duration PATIENCE_WHEN_HURRIED = Duration.ofSeconds(5);

  private final Lease lease;
  private final WorkspaceFiles files;
  private final Optional<PhoneSettings> phone;
  private final SessionVideo video;
  private final Optional<Locale> locale;

  /** {@code start} holds the arguments with which the session was started. */
  public DeviceSetup(
      Lease lease,
      Platform device,
      ObjectNode start,
      SessionFolder folder,
      Workspace workspace,
      Time time) {
    this.lease = lease;
    this.files = new WorkspaceFiles(workspace);
    this.phone =
        device == Platform.WEB
            ? Optional.empty()
            : Optional.of(new PhoneSettings(lease, device == Platform.IOS, workspace, time));
    this.video =
        new SessionVideo(lease, device, start.path("video").asBoolean(false), folder, time);
    this.locale = Json.text(start.path("locale")).flatMap(Locales::parse);
  }

  /** Called before the first screen is read. Returns what the caller should be told. */
  public List<String> begin(Driver driver) {
    List<String> hints = new ArrayList<>();
    phone.ifPresent(settings -> hints.addAll(settings.begin(locale)));
    if (driver.kind().device() == Platform.WEB && driver.surface() instanceof WebSurface page) {
      locale.ifPresent(page.state()::setLocale);
    }
    video.begin().ifPresent(hints::add);
    return hints;
  }

  /** Called before each use of the device, and during pauses. */
  public void keepRecording() {
    video.keepRecording();
  }

  /** Runs a step's change of a setting of the phone or the browser. */
  public void change(Driver driver, Consumer<DeviceState> work) {
    phone.ifPresentOrElse(settings -> settings.change(work), () -> work.accept(stateOf(driver)));
  }

  /** For work that changes no setting, which the end of the session therefore need not wait for. */
  public DeviceState stateOf(Driver driver) {
    return phone
        .<DeviceState>map(PhoneSettings::state)
        .orElseGet(() -> ((WebSurface) driver.surface()).state());
  }

  /** Empty for a browser. */
  public Optional<PhoneState> phone() {
    return phone.map(PhoneSettings::state);
  }

  public WorkspaceFiles files() {
    return files;
  }

  /** The name by which the session's server can fetch a build that is on this computer. */
  public String referenceTo(Path build, Progress progress) {
    return lease.referenceTo(build, progress);
  }

  /** Whether {@link #end} has commands to send. */
  public boolean needsCleanup() {
    return video.isOn() || phone.filter(PhoneSettings::isChanged).isPresent();
  }

  /**
   * Stores the video and puts the settings back. It may be called again, and from any thread.
   *
   * @param hurried whether the server is stopping, or the session is being ended by force
   * @return a warning about what could not be done, or empty text
   */
  public String end(boolean hurried) {
    phone.ifPresent(PhoneSettings::refuseChanges);
    Duration patience = hurried ? PATIENCE_WHEN_HURRIED : PATIENCE;
    String settings =
        phone
            .filter(PhoneSettings::isChanged)
            .map(
                changed ->
                    within(
                        patience,
                        changed::end,
                        "The device did not answer in time, so its settings may not be put back until its next session."))
            .orElse("");
    String recording =
        video.isOn()
            ? within(patience, video::end, "The last part of the video did not come in time.")
            : "";
    return (settings + " " + recording).strip();
  }

  /** On a thread of its own, so that neither a cancelled call nor a hung device stops the end. */
  private static String within(Duration patience, Supplier<String> work, String late) {
    return CompletableFuture.supplyAsync(
            work, task -> Threads.named("clean-device").newThread(task).start())
        .exceptionally(fault -> "The device was not cleaned up: " + fault.getMessage())
        .completeOnTimeout(late, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
