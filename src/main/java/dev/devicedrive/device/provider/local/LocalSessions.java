package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.PlainLease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.provider.local.DeviceClaims.Claim;
import dev.devicedrive.device.provider.local.DeviceClaims.Held;
import dev.devicedrive.device.provider.local.DeviceClaims.Running;
import dev.devicedrive.device.provider.remote.BuildInstall;
import dev.devicedrive.device.webdriver.DriverFailure;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Starts and ends sessions on local devices. Each has its own Appium. */
final class LocalSessions {

  /** Appium gets this long after a session's timeout to clean up the device. */
  private static final long CLEANUP_SECONDS = 60;

  private final Settings settings;
  private final Supplier<Http> http;
  private final Redactor redactor;
  private final Time time;
  private final DeviceClaims claims;
  private final Function<String, DeviceTooling> toolingOf;
  private final PoweredOnDevices booted;

  /** Those that go when this server stops. Guarded by this object, as is {@link #closed}. */
  private final Set<AppiumProcess> owned = new HashSet<>();

  private boolean closed;

  /** {@code toolingOf} takes a platform's name. */
  LocalSessions(
      Settings settings,
      Supplier<Http> http,
      Redactor redactor,
      Time time,
      DeviceClaims claims,
      Function<String, DeviceTooling> toolingOf) {
    this.settings = settings;
    this.http = http;
    this.redactor = redactor;
    this.time = time;
    this.claims = claims;
    this.toolingOf = toolingOf;
    this.booted = new PoweredOnDevices(claims, toolingOf);
  }

  /**
   * Whether a session, ours or another Appium's, is on the device. What a killed server left is
   * none.
   */
  boolean isInUse(Device device) {
    return claims
        .of(device.udid())
        .map(Claim::isLive)
        .orElseGet(
            () ->
                device.state() == Device.State.AVAILABLE
                    && toolingOf.apply(device.platformName()).isDriven(device.udid()));
  }

  Failure inUse(String udid) {
    Optional<Claim> ours = claims.of(udid).filter(Claim::isLive);
    String session = ours.map(Claim::running).map(Running::sessionId).orElse("");
    Failure failure =
        ours.isPresent()
            ? LocalDevices.unavailable(
                udid,
                Device.State.IN_USE,
                "has a session of device-drive's, which another start would end",
                "Go on in that session or end it with control, or pass the udid of another device.")
            : drivenElsewhere(udid);
    return session.isEmpty() ? failure : failure.with("heldBy", session);
  }

  Lease start(
      Device listed,
      Capabilities wanted,
      AppiumInstaller.Appium appium,
      StartRequest request,
      Progress progress) {
    DeviceTooling tooling = toolingOf.apply(listed.platformName());
    Held held = take(listed.udid(), listed.platformName());
    try {
      // Someone may have booted it since it was listed, as during an install of Appium.
      Device device =
          listed.state() == Device.State.STOPPED
              ? tooling.running(listed.udid()).orElse(listed)
              : listed;
      LocalDevices.requireReachable(device);
      if (device.state() == Device.State.STOPPED) {
        progress.report("Booting " + listed.deviceName());
        PoweredOn on =
            tooling.powerOn(
                listed, held.folder().resolve("emulator.log"), request.keepAlive(), held::noteBoot);
        booted.add(on.udid(), on);
        held.noteBoot(on);
        held = moved(held, on.udid(), on.platformName());
        device = booted.awaitBoot(tooling, listed, on);
      } else {
        held = moved(held, device.udid(), device.platformName());
      }
      return open(device, wanted, appium, held, request, progress);
    } catch (RuntimeException | Error e) {
      free(held);
      throw e;
    }
  }

  /** Trusts only our own cache for the process and its port, and not the stored session. */
  Lease resume(SessionHandle handle) {
    String udid = handle.device().udid();
    Failure gone =
        new Failure(
            ErrorCode.SESSION_GONE,
            "The Appium of this session is no longer running.",
            "Start another with startSession.");
    Running running =
        claims
            .of(udid)
            .map(Claim::running)
            .filter(
                it -> it.sessionId().equals(handle.sessionId()) && it.appium().find().isPresent())
            .orElseThrow(() -> gone);
    Held held = claims.lock(udid, handle.device().platformName()).orElseThrow(() -> inUse(udid));
    AppiumProcess process = new AppiumProcess(running.appium(), running.port());
    try {
      held.write(running);
    } catch (Failure failure) {
      held.unlock();
      throw failure;
    }
    Optional.ofNullable(running.booted()).ifPresent(on -> booted.add(udid, on));
    synchronized (this) {
      if (!running.keepAlive()) {
        owned.add(process);
      }
    }
    return lease(handle, process, held);
  }

  /** Sessions that are still ending shut down their own devices, in {@link #free}. */
  void close() {
    synchronized (this) {
      closed = true;
      owned.forEach(AppiumProcess::askToExit);
    }
    for (Claim claim : claims.all()) {
      if (!claim.isLive()) {
        claims.lock(claim.udid(), claim.platformName()).ifPresent(this::removeIfAbandoned);
      }
    }
    booted.shutDownIdleDevices();
  }

  private Held take(String udid, String platformName) {
    Held held = claims.lock(udid, platformName).orElseThrow(() -> inUse(udid));
    try {
      Optional<Claim> left = claims.of(udid);
      if (left.filter(Claim::isLive).isPresent()) {
        throw inUse(udid);
      }
      String hardwareId = toolingOf.apply(platformName).hardwareId(udid);
      if (!held.alsoLock(hardwareId)) {
        throw inUse(hardwareId);
      }
      left.ifPresent(this::remove);
      held.write(null);
      return held;
    } catch (RuntimeException | Error e) {
      held.unlock();
      throw e;
    }
  }

  /** An emulator is held by its name until it has a serial. */
  private Held moved(Held held, String udid, String platformName) {
    if (held.udid().equals(udid)) {
      return held;
    }
    Held bySerial = take(udid, platformName);
    held.release();
    return bySerial;
  }

  private Lease open(
      Device device,
      Capabilities asked,
      AppiumInstaller.Appium appium,
      Held held,
      StartRequest request,
      Progress progress) {
    boolean keepAlive = request.keepAlive();
    DeviceTooling tooling = toolingOf.apply(device.platformName());
    int port;
    Capabilities wanted;
    try {
      port = ChildProcess.freePort();
      wanted = LocalCapabilities.on(device, asked, port, held.folder());
    } catch (IOException e) {
      throw ProgramRunner.cannotRun("Appium", e);
    }
    progress.report("Starting Appium");
    AppiumProcess process;
    synchronized (this) {
      refuseIfClosed();
      process = AppiumProcess.spawn(settings, appium, tooling, held.folder(), port, keepAlive);
      owned.add(process);
    }
    try {
      long timeout = LocalCapabilities.number(wanted, "newCommandTimeout");
      Running running =
          new Running(
              process.id(),
              port,
              (int) LocalCapabilities.number(wanted, "systemPort"),
              timeout == 0 ? 0 : timeout + CLEANUP_SECONDS,
              "",
              false,
              booted.get(device.udid()));
      held.write(running);
      process.awaitReady(http.get(), time, held.folder());
      if (tooling.isDriven(device.udid())) {
        throw drivenElsewhere(device.udid());
      }
      progress.report("Starting the session");
      Capabilities.Opened opened = create(process, wanted, request, progress);
      synchronized (this) {
        refuseIfClosed();
        held.write(running.serving(opened.wire().id(), keepAlive));
        if (keepAlive) {
          owned.remove(process);
        }
      }
      return lease(
          new SessionHandle(
              opened.wire().id(),
              null,
              device,
              opened.requested(),
              opened.granted(),
              null,
              Map.of()),
          process,
          held);
    } catch (RuntimeException | Error e) {
      stop(process);
      throw e;
    }
  }

  private Capabilities.Opened create(
      AppiumProcess process, Capabilities wanted, StartRequest request, Progress progress) {
    Cancelled.check();
    try {
      return new BuildInstall(process.hub(http.get()), redactor, time, progress)
          .open(wanted, request, false);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
        throw failure;
      }
      // Appium is about to be stopped, which leaves no doubt about the outcome.
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The session did not start: "
              + (failure instanceof DriverFailure said ? said.reason() : failure.getMessage()),
          "Correct what it names; `device-drive doctor` checks the tools.",
          failure);
    }
  }

  private Lease lease(SessionHandle handle, AppiumProcess process, Held held) {
    return new PlainLease(
        handle,
        process.hub(http.get()).session(handle.sessionId()),
        handle.requested().path("appium:mjpegServerPort").asInt(0) == process.port()
            ? Set.of(Lease.Trait.OWN_PROCESS, Lease.Trait.NO_SCREEN_STREAM)
            : Set.of(Lease.Trait.OWN_PROCESS),
        () -> {
          stop(process);
          free(held);
        });
  }

  private void stop(AppiumProcess process) {
    despiteCancel(() -> process.stop(time));
    synchronized (this) {
      owned.remove(process);
    }
  }

  private void free(Held held) {
    claims.of(held.udid()).ifPresent(this::remove);
    held.release();
    boolean stopping;
    synchronized (this) {
      stopping = closed;
    }
    if (stopping) {
      booted.shutDownIdleDevices();
    }
  }

  /** The claim is read again under the lock, since another server may just have taken it up. */
  private void removeIfAbandoned(Held held) {
    Optional<Claim> abandoned = claims.of(held.udid()).filter(claim -> !claim.isLive());
    abandoned.ifPresent(this::remove);
    if (abandoned.isPresent()) {
      held.release();
    } else {
      held.unlock();
    }
  }

  /** Stops a claim's Appium and frees its port. */
  private void remove(Claim claim) {
    Running running = claim.running();
    if (running != null) {
      stop(new AppiumProcess(running.appium(), running.port()));
      despiteCancel(
          () ->
              toolingOf
                  .apply(claim.platformName())
                  .releasePort(claim.udid(), running.driverPort()));
    }
  }

  private synchronized void refuseIfClosed() {
    if (closed) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR, "The server is stopping.", "Start it again, then the session.");
    }
  }

  private static Failure drivenElsewhere(String udid) {
    return LocalDevices.unavailable(
        udid,
        Device.State.IN_USE,
        "is being driven by another Appium, whose session a start would end",
        "Have the user end that session and stop that Appium, or pass the udid of another device.");
  }

  /** Clean-up that a cancelled call must not skip, and whose failure must stop nothing. */
  static void despiteCancel(Runnable work) {
    CleanupRetry.uncancelled(
        () -> {
          work.run();
          return Optional.empty();
        });
  }
}
