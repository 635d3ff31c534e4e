package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.server.cli.Application;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How to start the product in a JVM of its own: an empty environment but for PATH, the sandbox as
 * the only provider, and a home and a workspace inside a scratch folder. It can be started again
 * and again, to share those between servers and commands.
 */
public final class Launch {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String MAIN = "dev.devicedrive.server.cli.Main";

  private final Path scratch;
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> flags = new ArrayList<>();
  private List<String> wrapper = List.of();
  private List<String> program = List.of();
  private String mainClass = MAIN;

  Launch(Path scratch) {
    this.scratch = scratch.toAbsolutePath();
    environment.put("PATH", Settings.ofProcess().get("PATH").orElse(""));
    environment.put("HOME", home().toString());
    environment.put("DEVICE_DRIVE_WORKSPACE", workspace().toString());
    environment.put("DEVICE_DRIVE_PROVIDERS", "sandbox");
    environment.putAll(DefaultSandbox.SMALL_SCREENSHOTS);
  }

  public Launch env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Launch env(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  /** Has the server take this sandbox for Kobiton, so that the test can read its log. */
  public Launch against(Sandbox sandbox) {
    return env("DEVICE_DRIVE_PROVIDERS", "kobiton")
        .env("KOBITON_PORTAL", sandbox.baseUrl())
        .env("KOBITON_USER", sandbox.user())
        .env("KOBITON_API_KEY", sandbox.key());
  }

  public Launch unset(String name) {
    environment.remove(name);
    return this;
  }

  public Launch jvm(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Starts the JVM through a command that runs its last arguments, such as {@code nsenter}. */
  public Launch under(List<String> command) {
    wrapper = command;
    return this;
  }

  public Launch mainClass(Class<?> type) {
    mainClass = type.getName();
    return this;
  }

  /** Starts this program, such as the launcher, in place of the compiled classes. */
  public Launch program(String... words) {
    program = List.of(words);
    return this;
  }

  public Path home() {
    return folder("home");
  }

  /** Also the process's current folder. */
  public Path workspace() {
    return folder("workspace");
  }

  /** A server that has answered {@code initialize}, from a client named {@code test-client}. */
  public ServerProcess start() {
    return startUninitialized().initialize("test-client");
  }

  /** As {@link #start}, but inside this JVM and on fake time. Only the environment applies. */
  public InProcessServer startInProcess() {
    return startInProcess(new FakeTime());
  }

  /** As {@link #startInProcess()}, on a clock that the test shares with a sandbox or a mock. */
  public InProcessServer startInProcess(FakeTime time) {
    return startInProcess(time, "test-client");
  }

  public InProcessServer startInProcess(FakeTime time, String clientName) {
    checkNoRealDevices();
    InProcessServer server = new InProcessServer(new Settings(environment, workspace()), time);
    server.initialize(clientName);
    return server;
  }

  /** Inside this JVM and on the real clock, for a test whose mock or sandbox keeps real time. */
  public ServerClient startInRealTime() {
    checkNoRealDevices();
    return new InProcessServer(new Settings(environment, workspace()), Time.SYSTEM)
        .initialize("test-client");
  }

  /**
   * As {@link #run}, but inside this JVM and on fake time. Paths in the arguments must be absolute.
   */
  public Finished runInProcess(String... arguments) {
    checkNoRealDevices();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Settings settings = new Settings(environment, workspace());
    int exitCode = Application.runEmbedded(settings, new FakeTime(), out, err, arguments);
    return new Finished(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  public ServerProcess startUninitialized() {
    return new ServerProcess(Child.start(command()), workspace());
  }

  /** Runs a command of the product to its end, with nothing on its input. */
  public Finished run(String... arguments) {
    return pipe("", arguments);
  }

  /** Runs a command to its end on this input; with no arguments, that is a piped script. */
  public Finished pipe(String input, String... arguments) {
    return Finished.run(command(arguments), input.getBytes(UTF_8));
  }

  /** The command, not yet started; {@link Child#start} runs one that is to be stopped midway. */
  public ProcessBuilder command(String... arguments) {
    checkNoRealDevices();
    List<String> words = new ArrayList<>(program.isEmpty() ? java() : program);
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(workspace().toFile());
    command.environment().clear();
    command.environment().putAll(environment);
    return command;
  }

  /** The provider local drives whatever it finds, so it may be on only with a test's own tools. */
  private void checkNoRealDevices() {
    String providers = environment.getOrDefault("DEVICE_DRIVE_PROVIDERS", "");
    if (providers.matches("(?is)\\W*|.*local.*")
        && environment
            .getOrDefault("PATH", "")
            .contains(Settings.ofProcess().get("PATH").orElseThrow())) {
      throw new AssertionError(
          "This server could find a real adb or xcrun. Set DEVICE_DRIVE_PROVIDERS, or use FakeMachine.");
    }
  }

  private List<String> java() {
    List<String> words = new ArrayList<>(wrapper);
    words.add(JAVA);
    words.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms32m",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-Xlog:all=warning:stderr",
            "-Djava.awt.headless=true",
            "-Dfile.encoding=UTF-8",
            "-Duser.home=" + home()));
    words.addAll(flags);
    words.addAll(ClassArchive.options());
    words.add(mainClass);
    return words;
  }

  private Path folder(String name) {
    try {
      return Files.createDirectories(scratch.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
