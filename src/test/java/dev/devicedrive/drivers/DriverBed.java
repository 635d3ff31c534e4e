package dev.devicedrive.drivers;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.BackendProcess;
import dev.devicedrive.testing.Backends;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Real Appium and a real driver, over a fake device with the sandbox's phone behind it. The fakes
 * are in {@code src/test/devices}, where {@code fence.mjs} keeps everything on loopback.
 */
public final class DriverBed implements AutoCloseable {
  /** How far below the top of the screen a web view starts, in points. */
  static final int WEB_VIEW_TOP = 104;

  private static final Path DEVICES = Path.of("src/test/devices").toAbsolutePath();

  /** Which Appium runs which driver. {@code .ci/backends} has their versions. */
  public enum Configuration {
    APPIUM_3_UIAUTOMATOR2("drivers3", "uiautomator2"),
    APPIUM_3_XCUITEST("drivers3", "xcuitest"),
    APPIUM_4_UIAUTOMATOR2("drivers4", "uiautomator2");

    private final String part;
    private final String driver;

    Configuration(String part, String driver) {
      this.part = part;
      this.driver = driver;
    }

    boolean isIos() {
      return this == APPIUM_3_XCUITEST;
    }
  }

  public enum Option {
    /** Allows {@code mobile: shell}, which Appium refuses by default. */
    ADB_SHELL
  }

  private final Configuration configuration;
  private final Path folder;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final Set<String> endedButListed = new HashSet<>();
  private final Sandbox sandbox;
  private final Endpoint device;
  private final Endpoint appium;
  private final BackendProcess appiumProcess;
  private int actionsAtReset;
  private int appiumLogAtReset;

  private DriverBed(Configuration configuration, Path folder, List<Option> options) {
    this.configuration = configuration;
    this.folder = folder;
    try {
      sandbox = startSandbox();
      device = startDevice();
      int port = BackendProcess.freePort();
      appium = Endpoint.onLoopback(port);
      appiumProcess = startAppium(port, options);
      reset();
    } catch (RuntimeException | AssertionError e) {
      close();
      throw e;
    }
  }

  /** Starts a bed in a new folder below {@code scratch}, in the state that {@link #reset} gives. */
  public static DriverBed start(Configuration configuration, Path scratch, Option... options) {
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(scratch), "bed");
      return new DriverBed(configuration, folder.toRealPath(), List.of(options));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Points the product at this Appium, and at nothing else. */
  public Map<String, String> environment() {
    return Map.of(
        "DEVICE_DRIVE_PROVIDERS", "webdriver", "DEVICE_DRIVE_WEBDRIVER_URL", appium.url());
  }

  Endpoint appium() {
    return appium;
  }

  String platformName() {
    return configuration.isIos() ? "iOS" : "Android";
  }

  /** The udid of a phone on USB: drivers treat neither as an emulator or a simulator. */
  public String udid() {
    return configuration.isIos() ? "00008110-00BED0000000001E" : "BED0PIXEL8";
  }

  /** An {@code .apk} or {@code .ipa} with version 1, whichever the build. */
  Path appFile(Build build) {
    return appFile(build, 1);
  }

  Path appFile(Build build, int version) {
    return AppFiles.write(folder.resolve("apps"), configuration.isIos(), build, version);
  }

  /** The sandbox, whose log goes back to the bed's start. */
  Sandbox sandbox() {
    return sandbox;
  }

  /** The input that has reached the phone since the last reset, and what it landed on. */
  List<Event.Action> actions() {
    return sandbox.log().actions().stream().skip(actionsAtReset).toList();
  }

  /** Android's settings as they are now. An iPhone's are the sandbox's. */
  JsonNode androidSettings() {
    return device.get("/settings");
  }

  /** What has reached the device since the last reset. */
  DeviceLog deviceLog() {
    return DeviceLog.read(device.get("/journal"));
  }

  /**
   * The ids of Appium's open sessions. Until the next reset, Appium 3 also lists an Android session
   * that a second one on the phone has ended.
   */
  List<String> sessions() {
    return appium
        .get("/appium/sessions")
        .valueStream()
        .map(session -> session.path("id").asString())
        .filter(id -> !endedButListed.contains(id))
        .toList();
  }

  /** What Appium has logged since the last reset, request bodies included. */
  String appiumLog() {
    return appiumProcess.log().substring(appiumLogAtReset);
  }

  /** Every address on which Appium or the device has listened: a host and port, or a socket. */
  List<String> boundAddresses() {
    return network("bound");
  }

  /** Every address outside the bed that Appium or the device was kept from. */
  List<String> refusedAddresses() {
    return network("refused");
  }

  /** Crashes the UiAutomator2 server of the open session, and returns once the driver knows. */
  void killInstrumentation() {
    int before = appiumProcess.log().length();
    device.post("/kill-instrumentation", Map.of());
    appiumProcess.awaitLog(
        log -> log.indexOf("[Instrumentation] The process has exited", before) > 0);
  }

  /**
   * Fails one install, such as with Android's {@code INSTALL_FAILED_UPDATE_INCOMPATIBLE} or iOS's
   * {@code MismatchedApplicationIdentifierEntitlement}.
   */
  void refuseNextInstall(String reason) {
    device.post("/refuse-next-install", Map.of("reason", reason));
  }

  /**
   * Covers the iPhone's app, from {@link #WEB_VIEW_TOP} down, with a web view that shows a page on
   * 127.0.0.1 in Chromium. Touches at points then go to the page, unless the app shows an alert.
   * The native source, screenshot and elements stay the sandbox's.
   */
  void showWebView(String url) {
    List<String> chromium = new ArrayList<>(List.of(Backends.chromium().toString()));
    chromium.addAll(Backends.chromiumFlags());
    device.post("/show-web-view", Map.of("url", url, "top", WEB_VIEW_TOP, "chromium", chromium));
  }

  void hideWebView() {
    device.post("/hide-web-view", Map.of());
  }

  /**
   * Ends every session and empties the logs. The phone is upright at its home screen, and has build
   * {@code ONE} at version 1, stopped and without data.
   */
  void reset() {
    sessions().forEach(this::endSession);
    device.post("/reset", Map.of());
    actionsAtReset = sandbox.log().actions().size();
    appiumLogAtReset = appiumProcess.log().length();
  }

  @Override
  public void close() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  private void endSession(String id) {
    try {
      appium.delete("/session/" + id);
    } catch (Endpoint.Refused refused) {
      if (!refused.getMessage().contains("invalid session id")) {
        throw refused;
      }
      endedButListed.add(id);
    }
  }

  private Sandbox startSandbox() {
    String idleLimit = String.valueOf(Duration.ofDays(1).toSeconds());
    Settings settings =
        new Settings(
            Map.of(
                "DEVICE_DRIVE_SANDBOX_MAX_COMMAND_TIMEOUT",
                idleLimit,
                "DEVICE_DRIVE_SANDBOX_ENDPOINTS",
                "appium3"),
            folder);
    Sandbox started = Sandbox.start(SandboxOptions.from(settings), Time.SYSTEM);
    closers.push(started::close);
    return started;
  }

  private Endpoint startDevice() {
    int port = BackendProcess.freePort();
    Map<String, String> environment = fenced(URI.create(sandbox.baseUrl()).getPort());
    environment.put("PATH", System.getenv("PATH"));
    run(
        DEVICES.resolve("main.mjs"),
        List.of(
            configuration.isIos() ? "ios" : "android",
            udid(),
            sandbox.baseUrl(),
            String.valueOf(port)),
        environment,
        port);
    return Endpoint.onLoopback(port);
  }

  private BackendProcess startAppium(int port, List<Option> options) {
    // The device's port is WebDriverAgent's, or the one that the fake adb talks to. The driver's is
    // where it relays the iPhone's video, or where it has adb forward the UiAutomator2 server.
    int devicePort = device.get("/status").path("port").asInt();
    int driverPort = BackendProcess.freePort();
    Map<String, String> environment = fenced(devicePort, driverPort);
    environment.put("PATH", emptyFolder("bin"));
    environment.put("ANDROID_HOME", DEVICES.resolve("android/sdk").toString());
    environment.put("BED_TOOLS_PORT", String.valueOf(devicePort));
    environment.put("USBMUXD_SOCKET_ADDRESS", "unix:" + folder.resolve("usbmuxd"));
    String shell = options.contains(Option.ADB_SHELL) ? ",uiautomator2:adb_shell" : "";
    return run(
        Backends.installed(configuration.part).resolve("node_modules/appium/index.js"),
        List.of(
            "--address=127.0.0.1",
            "--port=" + port,
            "--log-no-colors",
            "--log-level=debug",
            "--use-drivers=" + configuration.driver,
            "--allow-insecure=*:session_discovery" + shell,
            "--default-capabilities=" + Json.compact(defaultCapabilities(devicePort, driverPort))),
        environment,
        port);
  }

  /**
   * They say where the device is, that its server is there already, that apps need no signing, and
   * that no page is worth waiting for in the iPhone's daemon.
   */
  private Map<String, Object> defaultCapabilities(int devicePort, int driverPort) {
    return configuration.isIos()
        ? Map.of(
            "appium:udid",
            udid(),
            "appium:platformVersion",
            "17.5",
            "appium:webDriverAgentUrl",
            Endpoint.onLoopback(devicePort).url(),
            "appium:ignoredWebviewBundleIds",
            List.of("com.apple.amsengagementd"),
            "appium:mjpegServerPort",
            driverPort)
        : Map.of(
            "appium:skipServerInstallation", true,
            "appium:skipDeviceInitialization", true,
            "appium:noSign", true,
            "appium:systemPort", driverPort);
  }

  /** The environment of a process that may connect only to these ports. */
  private Map<String, String> fenced(int... ports) {
    return new HashMap<>(
        Map.of(
            "HOME", emptyFolder("home"),
            "TMPDIR", emptyFolder("tmp"),
            "APPIUM_HOME", Backends.installed(configuration.part).toString(),
            "BED_FOLDER", folder.toString(),
            "BED_PORTS",
                IntStream.of(ports).mapToObj(String::valueOf).collect(Collectors.joining(","))));
  }

  /** Starts a script behind the fence, and returns once its server answers on the port. */
  private BackendProcess run(
      Path script, List<String> arguments, Map<String, String> environment, int port) {
    List<String> command = new ArrayList<>();
    command.add(Backends.pinnedNode().toString());
    command.add("--import=" + DEVICES.resolve("fence.mjs").toUri());
    command.add(script.toString());
    command.addAll(arguments);
    BackendProcess process = new BackendProcess(folder, command, environment);
    closers.push(process::close);
    process.await(Endpoint.onLoopback(port).url() + "/status", status -> !status.isEmpty());
    return process;
  }

  private String emptyFolder(String name) {
    try {
      return Files.createDirectories(folder.resolve(name)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> network(String event) {
    try (Stream<String> lines = Files.lines(folder.resolve("network.jsonl"))) {
      return lines
          .map(Json.MAPPER::readTree)
          .filter(entry -> entry.path("event").asString().equals(event))
          .map(entry -> entry.path("address").asString())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
