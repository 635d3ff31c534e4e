package dev.devicedrive.server.cli;

import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.server.intent.IntentHook;
import dev.devicedrive.server.mcp.StdioServer;
import java.io.OutputStream;
import java.util.List;

/**
 * The entry point. Hosts wait for the server and the hooks to start, so those two do not load the
 * command-line parser.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    if (args.length == 2 && args[0].equals("hook")) {
      IntentHook.run(args[1], System.in, System.out, Settings.ofProcess());
      return;
    }
    if (args.length == 0 || List.of(args).equals(List.of("serve"))) {
      OutputStream out = StdioServer.claimStdout();
      application().serve(System.in, out);
      System.exit(0);
    }
    System.exit(Commands.run(application(), System.out, System.err, args));
  }

  private static Application application() {
    return new Application(
        BaseServices.of(Settings.ofProcess(), Time.SYSTEM),
        cleanUp -> Runtime.getRuntime().addShutdownHook(new Thread(cleanUp, "exit")));
  }

  static String version() {
    String version = Main.class.getPackage().getImplementationVersion();
    return version == null ? "unpackaged" : version;
  }
}
