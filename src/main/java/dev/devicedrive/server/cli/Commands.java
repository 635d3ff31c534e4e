package dev.devicedrive.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Parses the command line, and turns a failure into a message and exit code 2. */
final class Commands {
  private static final int COULD_NOT_RUN = 2;

  private Commands() {}

  static int run(Application app, OutputStream out, OutputStream err, String... args) {
    BaseServices base = app.parts().base();
    CommandSpec root =
        CommandSpec.create().name("device-drive").version("device-drive " + Main.version());
    root.usageMessage()
        .description("Drives phones for a coding agent. With no command, serves MCP on stdio.");
    CommandLine line = new CommandLine(root);
    described(line, "serve", "Serve MCP on stdio.");
    described(line, "build", "Build now, so that a host's first start is quick (launcher only).");
    line.addSubcommand(new DemoCommand(base));
    line.addSubcommand(
        new CommandLine(new SetupCommand(base)).addSubcommand(new SetupLocalCommand(base)));
    line.addSubcommand(new DoctorCommand(base));
    ReplayWiring.commands(app).forEach(line::addSubcommand);
    new ReportWiring(app.parts()).commands().forEach(line::addSubcommand);
    line.addSubcommand(new SandboxCommand(base));
    line.addSubcommand(new LiveViewCommand(base));
    root.mixinStandardHelpOptions(true);
    line.getSubcommands()
        .values()
        .forEach(
            command ->
                command.getCommandSpec().version(root.version()).mixinStandardHelpOptions(true));
    return line.setOut(utf8(out))
        .setErr(utf8(err))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (fault, command, parsed) -> explain(base, fault, command.getErr()))
        .execute(args);
  }

  /** Lists a command that {@link Main} or the launcher carries out before the parser is reached. */
  private static void described(CommandLine line, String name, String description) {
    Runnable elsewhere =
        () -> {
          throw Failure.badInput(
              name + " is a command of the launcher.", "Run scripts/device-drive " + name + ".");
        };
    CommandSpec spec = CommandSpec.wrapWithoutInspection(elsewhere);
    spec.usageMessage().description(description);
    line.addSubcommand(name, spec);
  }

  private static int explain(BaseServices base, Exception fault, PrintWriter err) {
    if (fault instanceof Failure failure) {
      err.println(
          base.redactor()
              .apply("%s: %s%n%s".formatted(failure.code(), failure.getMessage(), failure.next())));
    } else if (!(fault instanceof Cancelled)) {
      err.println(base.redactor().apply("INTERNAL_ERROR: " + fault));
    }
    return COULD_NOT_RUN;
  }

  private static PrintWriter utf8(OutputStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }
}
