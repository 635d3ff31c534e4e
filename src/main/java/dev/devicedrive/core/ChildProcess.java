package dev.devicedrive.core;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Starts another program with no shell, none of our streams, and no secret in its environment. */
public final class ChildProcess {
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?i)^(KOBITON|DEVICE_DRIVE)_|(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(_|$)");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]*@");

  private ChildProcess() {}

  /** {@code variables} are set on top of the user's own. */
  public static Process start(
      Settings settings, List<String> command, Map<String, String> variables, Redirect output)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    environment.clear();
    settings
        .environment()
        .forEach(
            (name, value) -> {
              // Windows keeps each drive's folder under a name such as "=C:", which cannot be set.
              if (!PRIVATE.matcher(name).find() && !name.contains("=")) {
                environment.put(name, USER_INFO.matcher(value).replaceAll(""));
              }
            });
    environment.putAll(variables);
    Process process = builder.redirectErrorStream(true).redirectOutput(output).start();
    process.getOutputStream().close();
    return process;
  }
}
