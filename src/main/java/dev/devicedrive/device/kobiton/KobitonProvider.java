package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.CloudDelays;
import dev.devicedrive.device.kobiton.apps.AppCatalog;
import dev.devicedrive.device.kobiton.apps.AppReadiness;
import dev.devicedrive.device.kobiton.apps.Uploads;
import dev.devicedrive.device.kobiton.devices.CloudDevices;
import dev.devicedrive.device.kobiton.devices.Reservations;
import dev.devicedrive.device.kobiton.ledger.LedgerFile;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import dev.devicedrive.device.kobiton.sessions.CloudTestCases;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.provider.StartRequest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A provider that speaks Kobiton's API: the real cloud, or the sandbox. The account can change
 * while the server runs, so get {@link #uploads} and the other parts anew in each call.
 */
public abstract class KobitonProvider implements DeviceProvider {
  private final String name;
  private final Supplier<Http> http;
  private final Redactor redactor;
  private final Time time;
  private final AiToolName aiToolName;
  private final LedgerFile ledger;
  private final AppReadiness apps;
  private final Set<SessionStart> starting = ConcurrentHashMap.newKeySet();
  private volatile boolean started;

  protected KobitonProvider(
      String name,
      Supplier<Http> http,
      Workspace workspace,
      Redactor redactor,
      Time time,
      AiToolName aiToolName) {
    this.aiToolName = aiToolName;
    this.name = name;
    this.http = http;
    this.redactor = redactor;
    this.time = time;
    this.ledger = new LedgerFile(workspace, time, name);
    this.apps = new AppReadiness(workspace);
  }

  /** The account to use now. It is asked for in every call, and may fail. */
  protected abstract Account account();

  protected abstract CloudDelays delays();

  @Override
  public final String name() {
    return name;
  }

  @Override
  public ScriptTarget scriptTarget(Device device) {
    return ScriptTarget.KOBITON;
  }

  @Override
  public List<Device> devices(Group group) {
    return new CloudDevices(cloud()).list(group);
  }

  @Override
  public Lease start(@Nullable Device device, StartRequest request, Progress progress) {
    if (device == null) {
      throw Failure.badInput("No device was chosen.", "Pass a udid from listDevices.");
    }
    started = true;
    SessionStart start = new SessionStart(cloud(), device, request, redactor, progress);
    starting.add(start);
    try {
      return start.run(request, apps);
    } finally {
      starting.remove(start);
    }
  }

  @Override
  public void close() {
    starting.forEach(SessionStart::noteStop);
  }

  @Override
  public void endOrphanSessions() {
    if (started) {
      new OrphanSessions(cloud()).endLateOnes(udid -> true);
    }
  }

  @Override
  public Lease resume(SessionHandle handle) {
    if (isOfThisAccount(handle)) {
      return new KobitonLease(cloud(), handle, apps);
    }
    throw simulated()
        ? new Failure(
            ErrorCode.SESSION_GONE,
            "The session was on a sandbox that ended with the server that started it.",
            "Start another with startSession.")
        : new Failure(
            ErrorCode.NO_CREDENTIALS,
            "The session was started with another Kobiton account or address.",
            "Start the server with the credentials or KOBITON_PROFILE that started it.");
  }

  /**
   * Whether the present account started this session. If not, the session's number means another
   * session in this account, or none.
   */
  public boolean isOfThisAccount(SessionHandle handle) {
    return account().id().equals(handle.resume().get(KobitonLease.ACCOUNT));
  }

  public Reservations reservations() {
    return new Reservations(cloud());
  }

  public Uploads uploads() {
    return new Uploads(cloud());
  }

  public AppCatalog catalog() {
    return new AppCatalog(cloud());
  }

  public CloudSessions sessions() {
    return new CloudSessions(cloud());
  }

  public CloudTestCases testCases() {
    return new CloudTestCases(cloud());
  }

  /** What the ledger has on the present account. */
  public LedgerHistory history() {
    return ledger.of(account().id()).history();
  }

  /**
   * What the ledger has on the account that started a session. Needs no credentials and starts
   * nothing.
   */
  public LedgerHistory historyOf(SessionHandle handle) {
    return ledger.of(handle.resume().getOrDefault(KobitonLease.ACCOUNT, "")).history();
  }

  /**
   * The history that holds the failed start with this {@code startId}. Needs no credentials and
   * starts nothing.
   */
  public Optional<LedgerHistory> historyWithStart(String startId) {
    return ledger.histories().stream()
        .filter(history -> history.failedStart(startId).isPresent())
        .findFirst();
  }

  /** The lowest layer: the account, its REST routes and its ledger. */
  public Cloud cloud() {
    Account account = account();
    return new Cloud(
        name(),
        simulated(),
        account,
        delays(),
        ledger.of(account.id()),
        http.get(),
        time,
        aiToolName.get());
  }
}
