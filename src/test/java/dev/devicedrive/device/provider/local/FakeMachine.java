package dev.devicedrive.device.provider.local;

import static dev.devicedrive.device.provider.StartRequests.script;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A developer's machine in a folder: a home, an Android SDK, Xcode and a PATH with nothing else on
 * it. The scripts in {@code src/test/devices/local} play the tools, from files in {@link #state}.
 */
final class FakeMachine implements AutoCloseable {
  static final Path DEVICES = Path.of("src/test/devices").toAbsolutePath();
  static final String SIMULATOR = "5A1C0DE0-1111-4222-8333-444455556666";

  final Path root;
  final Path state;
  final Path bin;
  final Path sdk;
  final Map<String, String> environment = new HashMap<>();

  FakeMachine(Path scratch) throws IOException {
    root = scratch.toRealPath();
    state = root.resolve("state");
    bin = Files.createDirectories(root.resolve("bin"));
    sdk = root.resolve("home/Android/Sdk");
    Files.createDirectories(state.resolve("running"));
    Files.createDirectories(state.resolve("avds"));
    write("calls", "");
    link(sdk.resolve("platform-tools/adb"), DEVICES.resolve("local/adb"));
    link(sdk.resolve("emulator/emulator"), DEVICES.resolve("local/emulator"));
    environment.putAll(
        Map.of(
            "PATH",
            bin.toString(),
            "HOME",
            root.resolve("home").toString(),
            "FAKE_MACHINE",
            state.toString(),
            "DEVICE_DRIVE_PROVIDERS",
            ""));
  }

  /** The product on this machine, with its default providers. */
  Launch launch() {
    return ServerProcess.in(root).env(environment);
  }

  LocalProvider provider(Duration listingLimit) {
    Settings settings = new Settings(environment, root);
    Http http = new Http(settings, Time.SYSTEM);
    return new LocalProvider(
        new ProgramRunner(settings, listingLimit),
        () -> http,
        new Redactor(),
        Time.SYSTEM,
        root::resolve);
  }

  void phone(String serial, String stateAndDetails) throws IOException {
    device("running/" + serial, serial + " " + stateAndDetails);
  }

  /** A stopped emulator, which takes this serial when it boots. */
  void avd(String name, String serial) throws IOException {
    device(
        "avds/" + name,
        serial + " device product:sdk_gphone64_x86_64 model:sdk_gphone64_x86_64 transport_id:1");
    write("avds/" + name + "/avd", name);
    write("../home/.android/avd/" + name + ".ini", "avd.ini.encoding=UTF-8\ntarget=android-34\n");
  }

  /** An emulator that its user started. */
  void runningAvd(String name, String serial) throws IOException {
    avd(name, serial);
    link(state.resolve("running/" + serial), state.resolve("avds/" + name));
  }

  /** Xcode with one stopped simulator and no phone. */
  void xcode() throws IOException {
    link(bin.resolve("xcrun"), DEVICES.resolve("local/xcrun"));
    write("xcode/phones.json", "{\"result\":{\"devices\":[]}}");
    write(
        "xcode/simulators.json",
        """
        {"devices":{"com.apple.CoreSimulator.SimRuntime.iOS-17-5":[
          {"udid":"%s","name":"iPhone 15","state":"@STATE@","isAvailable":true}]}}"""
            .formatted(SIMULATOR));
  }

  /** Has every Node that the product starts run behind {@code fence.mjs}. */
  Map<String, String> fence() {
    return Map.of(
        "NODE_OPTIONS",
        "--require " + Json.quote(DEVICES.resolve("fence.mjs").toString()),
        "BED_FOLDER",
        root.toString(),
        "BED_PORTS",
        "0");
  }

  /** Puts {@code appium.cjs} on PATH as the user's own Appium, with both drivers. */
  void ownAppium() throws IOException {
    write(
        "drivers.json", "{\"uiautomator2\":{\"version\":\"8\"},\"xcuitest\":{\"version\":\"12\"}}");
    script(
        bin.resolve("appium"),
        "exec '%s' '%s' \"$@\""
            .formatted(Backends.pinnedNode(), DEVICES.resolve("local/appium.cjs")));
    environment.putAll(fence());
  }

  void write(String file, String text) throws IOException {
    Path path = state.resolve(file).normalize();
    Files.createDirectories(path.getParent());
    Files.writeString(path, text);
  }

  /** Each call of a tool so far. */
  List<String> calls() {
    return StoredText.of(state.resolve("calls")).lines().toList();
  }

  /** The serials that adb shows. */
  List<String> running() {
    return List.of(state.resolve("running").toFile().list());
  }

  /** What {@code appium.cjs} has noted of each session. */
  List<JsonNode> sessions() {
    return StoredText.of(state.resolve("sessions")).lines().map(Json.MAPPER::readTree).toList();
  }

  /** The addresses that fenced processes asked to listen on. */
  List<String> askedAddresses() {
    return StoredText.of(root.resolve("network.jsonl"))
        .lines()
        .map(Json.MAPPER::readTree)
        .filter(entry -> entry.path("event").asString().equals("asked"))
        .map(entry -> entry.path("address").asString())
        .toList();
  }

  /** The command lines of the processes that inherited this machine's environment. Linux only. */
  List<String> processes() {
    return own().map(process -> process.info().commandLine().orElse("")).toList();
  }

  /** Kills what a failed test has left. */
  @Override
  public void close() {
    own().forEach(ProcessHandle::destroyForcibly);
  }

  static void link(Path link, Path target) throws IOException {
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, target);
  }

  private Stream<ProcessHandle> own() {
    return ProcessHandle.allProcesses()
        .filter(
            process ->
                ProcessId.of(process).startMillis()
                    >= ProcessId.of(ProcessHandle.current()).startMillis())
        .filter(
            process ->
                ProgramRunner.read(Path.of("/proc/" + process.pid() + "/environ"))
                    .contains("FAKE_MACHINE=" + state + "\0"));
  }

  private void device(String folder, String row) throws IOException {
    write(folder + "/row", row + "\n");
    write(folder + "/ro.build.version.release", "14\n");
    write(folder + "/sys.boot_completed", "1\n");
  }
}
