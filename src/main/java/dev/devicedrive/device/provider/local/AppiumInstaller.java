package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Folders;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.CheckResult;
import dev.devicedrive.device.provider.DeviceLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds an Appium with a platform's driver: the user's own, or else one that we install in our
 * cache.
 */
final class AppiumInstaller {
  private static final String NODE_FIX =
      "Install Node.js 22.12 or later with npm, put it on the PATH with which the host starts, and restart the server.";
  private static final Duration INSTALL_LIMIT = Duration.ofMinutes(15);
  private static final Duration START_LIMIT = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(200);

  /** npm needs these as they are, to reach a company's registry. It runs no package's scripts. */
  private static final Pattern FOR_NPM =
      Pattern.compile("(?i)npm_\\w+|NODE_AUTH_TOKEN|https?_proxy");

  private final ProgramRunner programs;
  private final Settings settings;
  private final Path cache;
  private final DeviceLocks locks;
  private final Time time;
  private final Map<AppiumDriverPin, Appium> found = new ConcurrentHashMap<>();

  /** How to run an Appium, and a sentence that says which one it is. */
  record Appium(List<String> command, Map<String, String> variables, String description) {}

  /** {@code programs} is the installer's own. */
  AppiumInstaller(ProgramRunner programs, Path cache, DeviceLocks locks, Time time) {
    this.programs = programs;
    this.settings = programs.settings();
    this.cache = cache;
    this.locks = locks;
    this.time = time;
  }

  /** Installs one if there is none. */
  Appium get(AppiumDriverPin driver, Progress progress) {
    Appium appium = found.get(driver);
    if (appium == null) {
      appium = usersOwn(driver).orElseGet(() -> installed(driver, progress));
      found.put(driver, appium);
    }
    return appium;
  }

  /** Kills an install that is under way. */
  void cancel() {
    programs.killAll();
  }

  /** For {@code doctor}. It installs nothing. */
  CheckResult check(AppiumDriverPin driver) {
    return CheckResult.of(
        "appium",
        () ->
            usersOwn(driver)
                .map(own -> CheckResult.ok("appium", own.description()))
                .orElseGet(
                    () -> {
                      Path node = node();
                      if (Files.exists(marker(driver))) {
                        return CheckResult.ok("appium", ours(driver, node).description());
                      }
                      npm(node);
                      return new CheckResult(
                          CheckResult.Verdict.OFF,
                          "appium",
                          "Node and npm are there, and the first %s session installs Appium."
                              .formatted(driver.platformName),
                          "To do that now, run `device-drive setup local`.");
                    }));
  }

  private Optional<Appium> usersOwn(AppiumDriverPin driver) {
    return settings
        .program("appium")
        .map(
            program ->
                new Appium(
                    List.of(program.toString()),
                    Map.of(),
                    "Your own %s has %s.".formatted(program, driver.automationName)))
        .filter(
            appium -> {
              try {
                return has(appium, driver);
              } catch (Failure broken) {
                return false;
              }
            });
  }

  /** Also has a new Appium index its drivers, which several servers would otherwise race to do. */
  private boolean has(Appium appium, AppiumDriverPin driver) {
    String listed =
        run(
                START_LIMIT,
                "appium",
                appium.command(),
                List.of("driver", "list", "--installed", "--json"),
                appium.variables())
            .orFail("Correct what it names, then try again.");
    return Json.parse(listed).filter(drivers -> drivers.has(driver.id())).isPresent();
  }

  private Appium installed(AppiumDriverPin driver, Progress progress) {
    Path node = node();
    Appium appium = ours(driver, node);
    DeviceLocks.Held lock = locks.forSession("install");
    try {
      for (boolean first = true;
          !Files.exists(marker(driver)) && !lock.take(driver.id());
          first = false) {
        if (first) {
          progress.report("Waiting for another install of Appium");
        }
        time.sleep(POLL);
      }
      if (!Files.exists(marker(driver))) {
        List<String> npm = npm(node);
        progress.report(
            "Installing Appium %s and %s %s, once. This can take a few minutes"
                .formatted(AppiumDriverPin.APPIUM_VERSION, driver.automationName, driver.version));
        install(driver, npm, appium);
      }
      return appium;
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.STORE_FAILED,
          "Appium could not be installed in %s: %s".formatted(cache, e),
          "Make that folder writable, or set XDG_CACHE_HOME to another.",
          e);
    } finally {
      lock.release();
    }
  }

  /**
   * npm works in a new folder each time, since that of a killed server may still be writing to its
   * own.
   */
  private void install(AppiumDriverPin driver, List<String> npm, Appium appium) throws IOException {
    Path partial = cache.resolve("partial-" + driver.id());
    Folders.delete(partial);
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(partial), "npm");
      Map<String, String> variables = new HashMap<>(settings.environment());
      variables
          .keySet()
          .removeIf(name -> !FOR_NPM.matcher(name).matches() || settings.get(name).isEmpty());
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "install",
                  "--prefix",
                  folder.toString(),
                  "--save-exact",
                  "--ignore-scripts",
                  "--no-audit",
                  "--no-fund",
                  "--no-update-notifier",
                  "--loglevel=error"));
      arguments.addAll(driver.packages());
      run(INSTALL_LIMIT, "npm", npm, arguments, variables)
          .orFail("Correct what it names, such as npm's registry or proxy, then try again.");
      Folders.delete(home(driver));
      Files.move(folder, home(driver));
    } finally {
      Folders.delete(partial);
    }
    if (!has(appium, driver)) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The Appium that npm installed does not find its driver.",
          "Run `device-drive setup local` to try again.");
    }
    Files.createFile(marker(driver));
  }

  /**
   * Appium chooses its drivers by the folder that it starts in, and a version manager its Node, so
   * that is always the home.
   */
  private ProgramRunner.Output run(
      Duration limit,
      String name,
      List<String> program,
      List<String> arguments,
      Map<String, String> variables) {
    List<String> command = Stream.concat(program.stream(), arguments.stream()).toList();
    return programs.run(
        limit,
        name,
        ChildProcess.builder(settings, command, variables).directory(settings.home().toFile()));
  }

  private Appium ours(AppiumDriverPin driver, Path node) {
    Path home = home(driver);
    return new Appium(
        List.of(node.toString(), home.resolve("node_modules/appium/index.js").toString()),
        Map.of("APPIUM_HOME", home.toString()),
        "Appium %s with %s %s is in %s."
            .formatted(
                AppiumDriverPin.APPIUM_VERSION, driver.automationName, driver.version, home));
  }

  private Path node() {
    Path node =
        settings
            .program("node")
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "Local devices are driven through Appium, which needs Node.js, and node is not on PATH.",
                        NODE_FIX));
    String version =
        run(START_LIMIT, "node", List.of(node.toString()), List.of("--version"), Map.of())
            .orFail(NODE_FIX)
            .strip();
    if (!AppiumDriverPin.fitsNode(version)) {
      throw Failure.unsupported(
          "Appium needs Node.js 20.19+, 22.12+ or 24+, and %s is %s."
              .formatted(node, Json.quote(Texts.shorten(version, 40))),
          NODE_FIX);
    }
    return node;
  }

  /** On Windows npm is a batch file, so its script, which lies beside Node, is run instead. */
  private List<String> npm(Path node) {
    Path script = node.resolveSibling("node_modules/npm/bin/npm-cli.js");
    return Files.exists(script)
        ? List.of(node.toString(), script.toString())
        : List.of(
            settings
                .program("npm")
                .orElseThrow(
                    () ->
                        Failure.unsupported(
                            "Appium is installed with npm, which is not on PATH.", NODE_FIX))
                .toString());
  }

  private Path home(AppiumDriverPin driver) {
    return cache.resolve(
        "appium-%s-%s-%s".formatted(AppiumDriverPin.APPIUM_VERSION, driver.id(), driver.version));
  }

  /** Made last, so an install that was cut short is done again. */
  private Path marker(AppiumDriverPin driver) {
    return home(driver).resolve("complete");
  }
}
