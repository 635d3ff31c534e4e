package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.provider.StartRequests;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Chrome providers that share a scratch home and temporary folder, and what they leave there. */
final class LocalChrome implements AutoCloseable {
  private final Path temporary;
  private final Settings settings;
  private final List<ChromeProvider> providers = new ArrayList<>();

  /** A chromedriver in {@code scratch/bin} comes before the real one. */
  LocalChrome(Path scratch) throws IOException {
    temporary = Files.createDirectory(scratch.resolve("t"));
    String path =
        scratch.resolve("bin") + File.pathSeparator + Settings.ofProcess().get("PATH").orElse("");
    settings =
        new Settings(
            Map.of(
                "PATH", path,
                "HOME", Files.createDirectory(scratch.resolve("home")).toString(),
                "KOBITON_API_KEY", "MARK",
                "DEVICE_DRIVE_SECRET_PIN", "MARK",
                "DEVICE_DRIVE_WEBDRIVER_URL", "http://ada:MARK@127.0.0.1",
                "SOME_TOKEN", "MARK",
                "SOME_URL", "http://ada:MARK@127.0.0.1"),
            scratch);
  }

  ChromeProvider provider() {
    Http http = new Http(settings, Time.SYSTEM);
    boolean root = ChromeProvider.Machine.local().root();
    ChromeProvider provider =
        new ChromeProvider(
            settings, () -> http, Time.SYSTEM, new ChromeProvider.Machine(temporary, root));
    providers.add(provider);
    return provider;
  }

  Settings settings() {
    return settings;
  }

  static Lease start(ChromeProvider provider, String arguments) {
    StartRequest request = StartRequests.request(arguments);
    EmulatedDevice emulation =
        "chrome-tablet".equals(request.udid()) ? EmulatedDevice.TABLET : EmulatedDevice.PHONE;
    return provider.start(emulation.device(), request, Progress.NONE);
  }

  /** The live processes whose command line names the temporary folder, as a browser's does. */
  List<ProcessHandle> browsers() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(temporary.toString()))
        .toList();
  }

  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(temporary)) {
      return files.toList();
    }
  }

  /** A killed process that nobody has reaped still counts as alive, but has no command. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  /** Other processes offer no latch to wait on. The test's time-out bounds this. */
  static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Time.SYSTEM.sleep(Duration.ofMillis(20));
    }
  }

  @Override
  public void close() {
    providers.forEach(ChromeProvider::close);
  }
}
