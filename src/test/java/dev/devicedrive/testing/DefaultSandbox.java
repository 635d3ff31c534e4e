package dev.devicedrive.testing;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The sandbox as most tests want it. */
public final class DefaultSandbox {
  /** Drawing and scaling a phone's full screenshots would take a third of the tests' time. */
  static final Map<String, String> SMALL_SCREENSHOTS =
      Map.of("DEVICE_DRIVE_SANDBOX_SCREENSHOT_PX", "640");

  /** Undoes that, for a test of what happens to a phone's own pixels. */
  public static final Map<String, String> FULL_SCREENSHOTS =
      Map.of("DEVICE_DRIVE_SANDBOX_SCREENSHOT_PX", "9999");

  private DefaultSandbox() {}

  public static SandboxOptions options() {
    return options(Map.of());
  }

  public static SandboxOptions options(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(SMALL_SCREENSHOTS);
    all.putAll(variables);
    return SandboxOptions.from(new Settings(all, Path.of("")));
  }

  /** Starts one on a free port, in real time. */
  public static Sandbox start() {
    return Sandbox.start(options(), Time.SYSTEM);
  }
}
