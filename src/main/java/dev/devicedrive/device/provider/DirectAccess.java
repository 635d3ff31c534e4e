package dev.devicedrive.device.provider;

import java.util.List;

/** Runs a command for one device through this machine's own tools, with no WebDriver session. */
@FunctionalInterface
public interface DirectAccess {
  /**
   * On Android, a program of the device's shell. On an iOS simulator, a subcommand of {@code
   * simctl}. Each argument arrives as one word, whatever it holds.
   *
   * @return its output
   * @throws Failure with what it said, if it failed
   */
  String run(String command, List<String> arguments);
}
