package dev.devicedrive.core;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts another program with no shell, none of our streams, and no secret in its environment. */
public final class ChildProcess {
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?i)^(KOBITON|DEVICE_DRIVE)_|(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(_|$)");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]*@");

  private ChildProcess() {}

  /**
   * {@code variables} are set on top of the user's own, of which blank and unexpanded ones are left
   * out.
   */
  public static Process start(
      Settings settings, List<String> command, Map<String, String> variables, Redirect output)
      throws IOException {
    Process process =
        builder(settings, command, variables)
            .redirectErrorStream(true)
            .redirectOutput(output)
            .start();
    process.getOutputStream().close();
    return process;
  }

  /** As {@link #start}, for a caller that chooses the folder and the streams. */
  public static ProcessBuilder builder(
      Settings settings, List<String> command, Map<String, String> variables) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    environment.clear();
    settings
        .environment()
        .forEach(
            (name, value) -> {
              // Windows keeps each drive's folder under a name such as "=C:", which cannot be set.
              if (!PRIVATE.matcher(name).find()
                  && !name.contains("=")
                  && settings.get(name).isPresent()) {
                environment.put(name, USER_INFO.matcher(value).replaceAll(""));
              }
            });
    environment.putAll(variables);
    return builder;
  }

  /** The command, kept out of our process group, which Ctrl-C and some hosts signal as one. */
  public static List<String> detached(Settings settings, List<String> command) {
    return Stream.concat(settings.program("setsid").map(Path::toString).stream(), command.stream())
        .toList();
  }

  /** The children are found first, since they lose their parent when it dies. */
  public static void killTree(ProcessHandle parent) {
    List<ProcessHandle> children = parent.isAlive() ? parent.descendants().toList() : List.of();
    parent.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  /** A loopback port that is free now, for a program to listen on. */
  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
