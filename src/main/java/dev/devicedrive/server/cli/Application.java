package dev.devicedrive.server.cli;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.insight.logs.EndedSessionSecrets;
import dev.devicedrive.server.intent.IntentPolicy;
import dev.devicedrive.server.loop.AgentLoop;
import dev.devicedrive.server.mcp.ServerParts;
import dev.devicedrive.server.mcp.StdioServer;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import dev.devicedrive.server.tools.LoopTools;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionDependencies;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.Sessions;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Everything that drives devices, wired together. Each part is made when it is first used. */
public final class Application {
  /** One host kills us half a second after its signal, and local browsers must die before we do. */
  private static final Duration BEFORE_KILLING_BROWSERS = Duration.ofMillis(200);

  /** A local Appium must live until it has put a phone's settings back. */
  private static final Duration DEVICE_CLEANUP_WAIT = Duration.ofSeconds(10);

  private static final Duration SESSION_END_WAIT = Duration.ofSeconds(30);

  /** Enough for a cancelled call to release the reservation that it was just given. */
  private static final Duration CANCEL_CLEANUP_WAIT = Duration.ofSeconds(5);

  private final BaseServices base;
  private final Consumer<Runnable> atExit;
  private final KobitonWiring kobiton;
  private final FleetWiring fleet;
  private final SessionStore store;
  private final Lazy<Sessions> sessions = new Lazy<>(this::makeSessions);
  private final EndedSessionSecrets endedSecrets = new EndedSessionSecrets();
  private final Parts parts;
  private final ResourceWiring resources;

  /** What each capability's wiring is given. */
  record Parts(
      BaseServices base,
      Supplier<Fleet> fleet,
      CloudSelector clouds,
      SessionStore store,
      Lazy<Sessions> sessions) {}

  /** {@code atExit} is given what must run when the process ends. */
  Application(BaseServices base, Consumer<Runnable> atExit) {
    this.base = base;
    this.atExit = atExit;
    this.kobiton = new KobitonWiring(base);
    this.fleet = new FleetWiring(base, kobiton);
    this.store = new SessionStore(base.workspace(), base.redactor());
    this.parts = new Parts(base, fleet.fleet(), kobiton.clouds(fleet.fleet()), store, sessions);
    this.resources = new ResourceWiring(parts);
  }

  Parts parts() {
    return parts;
  }

  /**
   * Serves inside a JVM that lives on afterwards, such as a test's. When the input ends, so do the
   * sessions and the sandbox; no shutdown hook is added.
   */
  public static void serveEmbedded(Settings settings, Time time, InputStream in, OutputStream out) {
    Application app = new Application(BaseServices.of(settings, time), cleanUp -> {});
    StdioServer server = app.makeServer();
    try {
      server.serve(in, out, app::endSessions);
    } finally {
      app.closeEmbedded(server::stop);
    }
  }

  /** As {@link #serveEmbedded}, for a command. Returns its exit code. */
  public static int runEmbedded(
      Settings settings, Time time, OutputStream out, OutputStream err, String... args) {
    Application app = new Application(BaseServices.of(settings, time), cleanUp -> {});
    try {
      return Commands.run(app, out, err, args);
    } finally {
      app.closeEmbedded(() -> CompletableFuture.completedFuture(null));
    }
  }

  private void closeEmbedded(Supplier<CompletableFuture<Void>> cancel) {
    shutDown(cancel);
    sessions.ifMade().ifPresent(Sessions::releaseLocks);
    kobiton.stopSandbox();
  }

  /** Serves until the input ends; the sessions are ended when the process does. */
  void serve(InputStream in, OutputStream out) {
    StdioServer server = makeServer();
    endSessionsOnExit(server::stop);
    server.serve(in, out, this::endSessions);
  }

  /**
   * Cancels the work and ends every session when the process ends, unless SIGKILL ends it.
   *
   * @param cancel its result completes when the cancelled work has cleaned up after itself
   */
  void endSessionsOnExit(Supplier<CompletableFuture<Void>> cancel) {
    atExit.accept(() -> shutDown(cancel));
  }

  private void shutDown(Supplier<CompletableFuture<Void>> cancel) {
    boolean usesDrivers = sessions.ifMade().filter(Sessions::needsDeviceCleanup).isPresent();
    CompletableFuture<Void> cleanedUp = cancel.get();
    CompletableFuture<Void> ended =
        sessions.ifMade().map(Sessions::stop).orElse(CompletableFuture.completedFuture(null));
    await(ended, usesDrivers ? DEVICE_CLEANUP_WAIT : BEFORE_KILLING_BROWSERS);
    fleet.close();
    if (sessions.ifMade().filter(Sessions::isStarting).isPresent()) {
      System.err.printf(
          "device-drive: waiting up to %d s to end a session that is still starting. One that"
              + " comes later may stay open until it times out.%n",
          SESSION_END_WAIT.toSeconds());
    }
    await(ended.whenCompleteAsync((done, failure) -> fleet.endOrphanSessions()), SESSION_END_WAIT);
    await(cleanedUp, CANCEL_CLEANUP_WAIT);
    resources.close();
  }

  private void endSessions() {
    sessions.ifMade().ifPresent(open -> await(open.stop(), SESSION_END_WAIT));
  }

  private StdioServer makeServer() {
    return new StdioServer(
        new ServerParts(
            Main.version(),
            tools(),
            resources.resources(),
            this::openSessionKey,
            base.redactor(),
            IntentPolicy.of(base.settings()),
            this::takeNotice));
  }

  private List<Tool> tools() {
    return Stream.of(
            fleet.tools(),
            kobiton.tools(fleet.fleet()),
            new LoopTools(
                    new Lazy<>(
                        () -> new AgentLoop(sessions.get(), new ReplayWiring(parts).sharedSteps())),
                    base.workspace(),
                    base.settings())
                .all(),
            new HistoryWiring(parts, endedSecrets).tools(),
            new ReplayWiring(parts).tools(),
            kobiton.isConfigured()
                ? new HistoryWiring(parts, endedSecrets).testRunTools()
                : List.<Tool>of())
        .flatMap(List::stream)
        .map(tool -> tool.observedBy(this::noteCall))
        .toList();
  }

  private void noteCall(ToolCall call) {
    kobiton.noteClient(call.clientName());
    call.args()
        .node("sessionId")
        .flatMap(Json::text)
        .flatMap(id -> sessions.ifMade().flatMap(open -> open.held(id.strip())))
        .ifPresent(Session::noteCall);
  }

  private Optional<String> takeNotice() {
    return Stream.of(sessions.ifMade().flatMap(Sessions::takeNotice), base.workspace().takeNotice())
        .flatMap(Optional::stream)
        .reduce((first, second) -> first + " " + second);
  }

  private Sessions makeSessions() {
    List<SessionListener> listeners =
        Stream.of(
                resources.listeners(),
                new ReportWiring(parts).listeners(),
                List.<SessionListener>of(endedSecrets))
            .flatMap(List::stream)
            .toList();
    SessionDependencies dependencies =
        new SessionDependencies(
            base.settings(),
            base.workspace(),
            base.time(),
            base.redactor(),
            resources.handlers(),
            listeners);
    return new Sessions(dependencies, fleet.fleet(), store);
  }

  private Optional<String> openSessionKey(String id) {
    return sessions
        .ifMade()
        .flatMap(open -> open.held(id))
        .map(session -> session.record().sessionId());
  }

  private static void await(CompletableFuture<Void> work, Duration timeout) {
    work.copy()
        .exceptionally(failure -> null)
        .completeOnTimeout(null, timeout.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
