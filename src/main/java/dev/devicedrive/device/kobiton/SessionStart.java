package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.apps.AppReadiness;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.FailedStart;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Capabilities.Opened;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.KobitonSource;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.provider.StartRequest;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One {@code startSession}: gets the app ready, opens a session on the device, then finds Kobiton's
 * number for the session.
 */
final class SessionStart {
  private static final int NAME_CHARS = 80;
  private static final int STORED_CHARS = 4000;

  private final Cloud cloud;
  private final Device device;
  private final Redactor redactor;
  private final Progress progress;
  private final Instant began;
  private final String id = "start-%08x".formatted(ThreadLocalRandom.current().nextInt());

  /** The capabilities as built so far. A failed start writes them to the ledger. */
  private volatile Capabilities capabilities;

  private Instant lastAsked;
  private volatile boolean asked;

  SessionStart(
      Cloud cloud, Device device, StartRequest request, Redactor redactor, Progress progress) {
    this.cloud = cloud;
    this.device = device;
    this.redactor = redactor;
    this.progress = progress;
    this.began = cloud.time().now();
    this.lastAsked = began;
    this.capabilities = Capabilities.asked(request);
  }

  /** Starts the session. A failure carries the {@code startId} under which the ledger has it. */
  KobitonLease run(StartRequest request, AppReadiness apps) {
    Opened opened;
    try {
      capabilities =
          OrphanSessions.marked(
              StartLocale.apply(
                  AppLaunch.prepare(render(request), request.reset(), apps::file),
                  request.locale()),
              id);
      capabilities.text("app").ifPresent(app -> prepare(app, apps));
      opened = open();
    } catch (Failure failure) {
      throw recorded(failure);
    }
    return lease(opened, apps);
  }

  /**
   * Called when the server stops during this start. Notes in the ledger that the hub may have made
   * a session, so that a later start can end it.
   */
  void noteStop() {
    if (asked) {
      recorded(
          new Failure(
              ErrorCode.OUTCOME_UNKNOWN,
              "The server stopped while the hub was making the session.",
              "Start again on this device, which first ends that session."));
    }
  }

  private Capabilities render(StartRequest request) {
    String name = redactor.apply(request.intent()).replaceAll("\\s+", " ").strip();
    return KobitonSource.complete(Capabilities.forKobiton(device, request))
        .withDefault("kobiton:sessionName", Texts.shorten(name, NAME_CHARS))
        .withDefault("kobiton:scriptlessCapture", true)
        .withDefault("kobiton:aiToolName", AiToolName.of(request.clientName()));
  }

  private void prepare(String app, AppReadiness apps) {
    String reference = apps.reference(cloud, app, progress);
    boolean basicAppium = KobitonSource.isBasicAppium(capabilities.toJson());
    capabilities =
        capabilities
            .with(basicAppium ? "kobiton:app" : "appium:app", reference)
            .withDefault("kobiton:app-install", "always");
    apps.await(cloud, reference, progress);
  }

  private Opened open() {
    progress.report("Starting a session on " + device.deviceName());
    OrphanSessions orphans = new OrphanSessions(cloud);
    orphans.endLateOnes(device.udid()::equals);
    try {
      return new HubRetries(cloud, device, capabilities).create(this::askOnce, progress);
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.OUTCOME_UNKNOWN
          ? orphans.afterLostReply(failure, id, device, lastAsked)
          : failure;
    }
  }

  private Opened askOnce() {
    lastAsked = cloud.time().now();
    asked = true;
    Cancelled.check();
    return capabilities.open(cloud.hub(), redactor);
  }

  private KobitonLease lease(Opened opened, AppReadiness apps) {
    Optional<Long> number =
        numberIn(opened.granted())
            .or(() -> CleanupRetry.uncancelled(() -> numberIn(opened.wire().get(""))))
            .or(() -> CleanupRetry.uncancelled(this::newestOnDevice));
    Instant now = cloud.time().now();
    cloud.ledger().noteCooled(device.udid(), device.deviceId(), now);
    cloud
        .ledger()
        .amend(
            history ->
                history
                    .reservationOf(device.udid(), now)
                    .filter(held -> held.readyAt() == null)
                    .map(held -> held.ready(now)));
    SessionHandle handle =
        new SessionHandle(
            opened.wire().id(),
            number.orElse(null),
            device,
            opened.requested(),
            opened.granted(),
            cloud.account().liveViewUrl(Optional.ofNullable(device.deviceId())),
            Map.of(KobitonLease.ACCOUNT, cloud.account().id()));
    return new KobitonLease(cloud, handle, apps);
  }

  private Optional<Long> newestOnDevice() {
    return new CloudSessions(cloud).startedOn(device, lastAsked).map(CloudSession::id);
  }

  private static Optional<Long> numberIn(JsonNode reply) {
    return Json.number(new LenientJson(reply).find("kobitonSessionId").json())
        .or(() -> Json.number(new LenientJson(reply).find("kobiton:kobitonSessionId").json()));
  }

  private Failure recorded(Failure failure) {
    ObjectNode error = failure.toJson();
    error.remove("alternatives");
    ObjectNode wanted = CapabilitySecrets.hide(capabilities.toJson(), redactor);
    wanted.removeIf(value -> value.toString().length() > STORED_CHARS);
    String app = new LenientJson(wanted).text("appium:app", "kobiton:app").orElse(null);
    cloud
        .ledger()
        .note(
            new FailedStart(
                began, id, device.udid(), app, wanted, redactor.apply(error).asObject()));
    Failure named = failure.with("startId", id);
    return Simulated.mark(named, device.simulated());
  }
}
