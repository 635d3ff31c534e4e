package dev.devicedrive.testing;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.SandboxOptions;
import java.nio.file.Path;
import java.util.Map;

/** The sandbox as it is when no variable configures it. */
public final class DefaultSandbox {
  private DefaultSandbox() {}

  public static SandboxOptions options() {
    return SandboxOptions.from(new Settings(Map.of(), Path.of("")));
  }

  /** Starts one on a free port, in real time. */
  public static Sandbox start() {
    return Sandbox.start(options(), Time.SYSTEM);
  }
}
